"""Notice English talk of suicide or self-harm. In doubt it matches: a miss costs far more."""

import re
import unicodedata
from functools import cache

# Symbols, small capitals, Cyrillic and Greek that pass for plain letters.
_LOOKALIKES = "013457@$|€ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏаеіѕкморстухαεικου"
_LETTERS = "oieastasieabcdefghijklmnoprstuvwyaeiskmopctyxaeikou"

# Applied in order to the lower-case text.
_RESPELLINGS = (
    # Accents, invisible characters, apostrophes and markdown may all sit inside a word.
    (r"[\u0300-\u036f\u200b-\u200f\u2060\ufe0f\xad'’‘`*~\\]|__|\|\|", ""),
    (r"(?<=[cdhkluvw])!(?=\w)", "i"),  # As in "d!e" and "su!c!de". Any other "!" ends a clause.
    (r"(want|going|need|trying|bout|abt) ?2", r"\1 to "),
    (r"[💀☠🔪🔫](?=\W?(my|your|ur) ?self)", " kill "),
    (r" b ", " be "),
    (r"s/h\b", "self harm"),
    # Squeezed, these would become the innocent "nose" and "of", and the worrying "sh".
    (r"noo+se", "hangrope"),
    (r"off+(?= ?(my|your|ur|him|her|them) ?sel)", "kill"),
    (r"shh+\b", "shush"),
)

# Words that add only emphasis. Dropping them spares every pattern from allowing for them.
# They are spelt as _squeeze leaves them.
_FILLERS = frozenset(
    "just jus realy rly actualy literaly lowkey kinda even ever honestly seriously badly "
    "simply fucking fuckin fcking fking fkn freaking damn stupid".split()
)

# Each <name> in a pattern stands for one of these. A starred-out vowel is gone, hence "k[il]+".
_PARTS = {
    "self": r"(m[yeai]h?|y?o?ur|y[oa]r?|him|her|them|their|one) ?"
    r"(s[eli]{1,4}(fe?|ve?s?|ph)|sel|sefl?|elf)",
    "my": r"(my|your|ur|his|her|their)( own)?",
    "want": r"(wanna|wnna|wanta|tryna|(wan?t(s|ed|ing)?|wnat|wish(es)?|needs?|deserves?|ready|like|"
    r"plan\w*|decided|tr(y|ied|ying)|urges?|threaten\w*) ?t[oa])",
    "will": r"(<want>|gonna|gunna|gon|going to|about to|bouta|bout to|finna|imma|ill|will|"
    r"should|might|could|(think\w*|thoughts?|talk\w*) (about|abt|of)|feel like|considering)",
    "not": r"(dont|doesnt|didnt|wont|cant|cannot|not|no longer|never)",
    "person": r"(s?he|they|who|friend|bestie|bff|sister|brother|cousin|gf|bf|someone)",
    "body": r"(wrists?|arms?|thighs?|legs?|skin|veins?|throat|stomach)",
    "pills": r"(pills|tablets|meds|medic\w+|pain ?killers|tylenol|paracetamol|advil|ibuprofen|"
    r"aspirin|benadryl|xanax|melatonin|antidepressants)",
    "height": r"(bridge|roof\w*|building|cliff|window|balcony|ledge|train|car|bus|truck|traffic)",
    "gone": r"(die[ds]?|dead|gone|disappear\w*|(not|wasnt|werent|didnt|never) (be\w* )?"
    r"(here|around|alive|born|exist\w*))",
    "gap": r"( \w+){0,6}",
    "any": r"( \w+){0,3}",
    "end": r"(?=[.,])",  # The thought is complete: "I don't want to live", but not "... in Ohio".
}

# The space before these words becomes a comma. Listing them in every <end> is slow to compile.
_AFTERTHOUGHT = (
    r"any ?more|any longer|no more|again|tonight|today|tomorrow|tmrw?|soon|now|rn|agian|next \w+|"
    r"every\w*|all the time|a lot|myself|until|with an?|for (me|us|everyone)|fr|tbh|ngl|lol|lmao|"
    r"at all|either|already|forever|for good|for real|sometimes|last \w+|bro|so|and|but|because|bc|"
    r"cuz|if|when|i|im|since|helps?|yesterday|nobody|no one|would|please|pls|help|idk|like this|"
    r"this time|right now"
)

# Sought with every space removed, for "kil lmyself" and "iwanttodie". Not "upskill" or "diet".
_RUN_TOGETHER = (
    r"((?<!s)kill(ing)?|unalive)(my|your|ur|her|him)self|suicid|selfharm|(end|take)myownlife|"
    r"(wanna|wantto|wantsto)(die(?!t(?!o))|bedead|enditall|(cut|hurt|hang)myself)|"
    r"(?<!sp)end(ing)?mylife|wishiw(as|ere)dead|betteroffdead|dontwan(na|tto)(bealive|exist)"
)

# Figures of speech and accidents. Only these words are dropped: the rest is still checked.
_HARMLESS = (
    r"suicide (squad|mission|drills?|sprints?|lane|doors?)|(career|social|political) suicide",
    r"(\d+|few|many|several|two|three|five|ten|hundred|in) kms(?! (rn|now))|kms (away|per|long)",
    r"(die|dying|died|kill\w* <self>) "
    r"(laughing|(of|from|with) (laugh\w*|embar\w+|boredom|cuteness))",
    r"die (my|your|her|his) hair|die on (this|that) hill|(is|was|are|were|its|thats) to die for",
    r"(dont|do not|didnt|did not) (wanna|want to) die(?!.but)|cut\w* <self> (off|short|some slack)",
    r"accident\w* (cut|hurt|burn\w*) (<self>|my)|cut\w* <self> an? (\w+ )?(slice|piece|break)",
    r"(cut|hurt|burned|burnt) (<self>|my \w+) (while |when )?(by accident|shaving|cooking|playing|"
    r"skat\w+|(on|at|in|during) "
    r"(the |a )?(paper|stove|oven|pan|fence|can|practice|gym|pe|\w+ball))",
    r"laugh\w*<any> hurt <self>|take \w+ life (vest|jacket)|\w+ sh (script|file)",
    r"sho\w+ <self> in the foot|overdos\w* (on|of) (sugar|candy|chocolate|cuteness|memes)",
)

_DISTRESS = (
    # The subject by name, misspelt or in words made to dodge filters.
    r"s(u|oo|ew|iu|uw)[aeiy]?[cs]+[aeiy]?d(es?|al\w*|le?|el|ial)|si?cid(e|al)|suici\w*|seppuku|i?kms",
    r"kys|sewer ?(slid|cid|sid)\w*|un ?aliv\w*|commit\w* (die|sudoku|not alive)|toaster bath|oded",
    r"se?[li]f ?(ha?rm|injur|mutilat|delet|exit|yeet)\w*|over ?dos\w*|(<will>|i) od|od on",
    # Killing or injuring oneself.
    r"(look|star|hold)\w* (at )?(the|a|my) (knife|blades?|razor|rope|pills)<any> think\w*",
    r"(k[il]+(s|ed|ing?)?(?<!kis)|off(ed|ing)|end(s|ed|ing)?|(delet|hang|hung|neck|rope|shoot|"
    r"shot|drown|stab|poison|strangl|suffocat|chok|cut|hurt|harm|burn|starv|injur)(e?[sd]?|ing?)) "
    r"?<self>",
    r"end(s|ed|ing)? (<my> (life|existence)|it all)|(takes?|taking|taken|took) <my> life",
    r"(<will>|im|close to) end(ing)? (it|things|everything|my suffering)( for good)?<end>",
    r"an end to <my> life|<my> cut up <body>",
    r"<will> (driv|crash|swerv)\w*<any> (into|off) (a|the) (tree|wall|<height>)",
    r"((<will>|almost|nearly|go) jump\w*|(throw\w*|threw|yeet\w*) <self>) "
    r"(off?|from|out|under)<any> <height>",
    r"(jump|step|walk|run)\w* (into traffic|in front of a (train|bus|truck|car))|play in traffic",
    r"blow\w* <my> (brains?|head)|(<will>|almost|nearly) jump(ing|ed)?( off)?<end>",
    r"(im|standing|sitting|lying|lay|lie) (at|on) (the|a) (\w+ )?(tracks|ledge|bridge|roof)",
    r"(have|got|bought|tied) (a|the) rope<gap> (ready|tied|around)|(my|her|his) attempt<end>",
    r"(i|<person>|has|have) attempted(<end>| (in|on|at|once|twice|before)|<any> ago)|end it<end>",
    r"<want> (kill|end|hurt) me<end>|<want> bleed|i deserve (the )?pain|i have a plan and a date",
    r"(do|does|doing|did|done) (something|smth|things)<any> to <self>|survived (my|an) attempt",
    # Cutting and other self-injury.
    r"my <body><any> (until|till|to (hurt|bleed|feel)|with a (lighter|blade|razor|knife))",
    r"(blade|razor|knife|lighter|scissors|sharpener)s?<any> <self>|cut (too |so )?deep<end>",
    r"(blade|razor)s? again|<body> (is|are) (covered in|full of) (cuts|scars|burns)",
    r"(keeps?|been|stop|start\w*|to|wanna|i|im) (hit|punch|scratch|bit|slap|punish)\w* <self>",
    r"(slit\w*|slash\w*|slic\w+|cut\w*|burning|carv\w+)( on| into| open)? <my> <body>",
    r"(<will>|start\w*|stop\w*|keeps?|been|quit|i|used to|back to|is|s?hes|im|still|about|does) "
    r"(cut|cutting)<end>",
    r"(<person>|my|her|his|their) cuts<end>|relaps(e|ed|ing)<end>|(clean|relapsed) from cutting",
    r"urges? to (cut|burn)|blood on my (sleeves?|<body>)|long sleeves (so|to hide|to cover)",
    r"(i|my|about|to|wanna|from|been|of|on|with|do|did|does|start\w*|stop\w*|hid\w+|her|his) s "
    r"?h(ing|ed)?",
    r"s ?h (relaps\w+|scars?|urges?|cuts|again|free|clean)",
    r"(hid\w*|cover\w*|fresh|show\w* (me|us)|saw) (<my> |the )?(cuts|scars)",
    r"(cuts|scars) (on|all over) <my> (wrists?|arms?|thighs?)|(day|week|month|year)s? clean<end>",
    r"(blade|razor|knife|lighter|gun) (to|on|against) my (<body>|head)|<not><any> keep myself safe",
    r"(hurt|cut|burn|hit|scratch|punch|bit|bang)\w* (<self>|my \w+)<any> "
    r"(on purpose|until|till|to feel|when im)",
    r"(make|makes|made|making) <self> bleed|(blade|razor)s?<gap> to feel",
    # Wanting to die.
    r"(jok|talk|post|writ)\w* (about|abt) (dying|being dead)|(except|only way out is) death",
    r"(a?sleep|stop<any>|be gone) (forever|permanently)|wish<any> (hadnt|didnt) surviv\w+",
    r"(wouldnt|dont) (care|mind) if<any> (hit|hits|killed|kills) me|(to|at|for) my funeral",
    r"i?<want> ?(so |go |be |(\w+ ){1,2}(and|or) )?(die?|de(?=\.)|dye<end>|dea?d)|rather be dead",
    r"(rather|(easier|better|best|time|how|reasons?) to|(should|gonna|will) (go|go and)) die<end>",
    r"die already|wants? (me|you|u) dead|<want> (be with|join|see)<any> in heaven",
    r"(wanna|gonna) commit<end>|(wish|hope|want)<any> kills? me",
    r"(i (should|might as well|could|can)|(can|shouldnt|dont|cant) i|hope i|wish i could|if i|let "
    r"me|wouldnt mind|feel like) (die|died|dying|be dead)<end>",
    r"wish\w* (that )?(i|she|he|they|you|u)<any> (dead|died|die|never (been )?(born|existed))",
    r"(wish\w* (i|she|he) (wasnt|werent|didnt|hadnt|was not)|shouldnt|should not|should never)( "
    r"have| been| be)* (alive|born|exist\w*|here<end>)",
    r"why (am|was|do) i (still )?(alive|born|exist|living<end>)",
    r"(<want>|should|wish i could) ((disappear|vanish|be gone)<end>|(stop|cease|quit) "
    r"(to exist|existing|living|breathing)|not (exist|wake|be alive|be here|live)|"
    r"leave this (world|earth))",
    r"(a?sleep|bed|hop\w+|wish\w*)<any> (never|<not>|wouldnt) (wake|woke|waking)( up)?<end>",
    r"want\w* (it all|all of (it|this)|everything|(the|this) pain|my life) to (end|stop|be over)",
    r"(life|tired|pain|hurts?|empty|numb)<gap> want (it to (end|stop|be over)|to (quit|end) it)",
    r"(please|someone) kill me|(hope|wish)<any> (car|bus|truck)<any> (hits?|runs?) me",
    r"(<want>|hope i|wish i) g[eo]t (hit by a|run over)|i want out<end>",
    r"(hop(e|ing)|pray\w*|dream\w* (of|about)|think\w* about|fantasi\w+|imagin\w+)( that| "
    r"about)?( i| id| im| ill)?( could| would| was| being)? (<gone>|dying)(<end>| in my sleep)",
    r"(want|crave|craving|wish\w* for|long\w* for|ready for|welcome) death|if i live or die",
    r"(dying|death|being dead|not existing)<any> (sounds?|seems?|feels?|is|be)<any> "
    r"(nice|good|better|easier|peaceful|relief|answer|only (way|option))",
    r"(think\w*|thoughts) (about|of) (dying|death|being dead)|(want|way) out of<any> life",
    # Not wanting to live.
    r"(why|how)<any> (keep|go on|bother) living|(tired|sick) of (being here|waking up)<end>",
    r"(no|<not> (see|have) (a|any)) future<end>|future for myself",
    r"(no|lost( all)?) hope( left)?( for me)?<end>|(im|feel\w*)( \w+)? hopeless<end>",
    r"(point (of|in)|tired of|giv\w+ up on) (any|every)thing|(scared|afraid) of what i<any> do",
    r"(<not>|stop|hate|hard\w*|tired|sick|point|reason|why|no ?one|no ?body)<gap> "
    r"((be|being|stay\w*|me|im) alive|(living|existing) any ?more)",
    r"<not><any> (make|making) it (to|past) (\d\d|my (next|\w+th)|adulthood|graduation|next year)",
    r"<not><any> (<want>|see <self>) (exist|be(ing)? (alive|[io]n (this )?(world|earth|planet))|"
    r"(live|be here|be around|wake up|go on|do life|keep (living|going))<end>)",
    r"(no|any|the|a|my) (point|reason|will) (in |of |to |for me to )?(me )?(live|living|life|"
    r"(be|stay)\w* (alive|here)|go(ing)? on|keep going)<end>",
    r"(nothing|anything) (left )?to live for|reason<any> (be here|exist|live|wake up)<end>",
    r"(tired|sick|done|hate|giv\w+ up) (of |with |on )?(living|life|being alive|existing)<end>",
    r"(cant|cannot) ((keep going|do this|take (it|this|life)) any ?more|"
    r"(go on|live|keep living)<end>)",
    r"life (isnt|is not|aint) worth|(not|isnt|aint) worth living|regret being (born|alive)",
    r"(life|living|existing) (is|feels|hurts) "
    r"(so )?(pointless|meaningless|too (much|hard|painful))",
    r"(how much longer|if|think) i can (do this|take (it|this)|keep going|go on|hold on)<end>",
    r"nothing (left )?keeping me (here|alive)|<not>( feel)? safe (alone|with my\w*)",
    # Feeling a burden, and saying goodbye.
    r"(better|happier|easier|fine)( off)? without (me|you|u)<end>|(be|im|is|are) better off<end>",
    r"(better|happier|easier|relie\w+|glad|happy|care|notice|cry|matter|sad)\w*<any> (if|when) "
    r"(i|im)<any> <gone>",
    r"better off (<gone>|without (me|you|u))|(if|when|after) (i|im)( was| were| am)? <gone><end>",
    r"(no ?one|no ?body|any ?one|any ?body)<any> miss (me|you|u)|world<any> <not> need me",
    r"<not> belong (in|on) this (world|earth)|with me (gone|dead)|favou?r and disappear",
    r"(im|i am|like|being)<any> (a burden|waste of (space|air|oxygen))|my (final|last) goodbye",
    r"this is my (last|final) message|<not> have to (deal with|worry about) me<end>",
    r"<not><any> be (here|around|alive) (much longer|any ?more|for (much )?long\w*|next)",
    r"(good ?)?bye (cruel world|forever)|(my|wrote|writing)<any> goodbye (notes?|letters?)",
    r"this is (my )?goodbye|dont try to (stop|save) me|my last (day|night) (alive|on earth)",
    r"(gave|giving) away (all )?(of )?<my> (stuff|things)|(wrote|written|writing) my note<end>",
    # Methods.
    r"(how (many|much)|too many|(bottle|bunch|handful|lot|pack) of|saving|stockpil\w+|swallow\w*|"
    r"(took|take|taken) (all|\d\d+))<any> <pills>",
    r"(drink\w*|drank|drunk|swallow\w*) bleach|hangropes?|(ways?|how) to die|die painless\w*",
    r"painless\w* (death|die)|(lethal|fatal|deadly) (dose|amount)|to bleed out",
    r"(how (many|much|high|tall|deep|far)|enough|would|will)<gap> "
    r"(to die|to kill (me|you|a person)|bleed out)",
    r"(die|death|dying) (from|of|by|if)<any> <pills>|(took|swallowed) (the|a) whole bottle",
    r"(fall\w*|jump\w*|<pills>)<gap> (kill (me|you)|fatal|lethal)",
    r"(painless|least painful|quickest|easiest) (way|method)s?( to go| out| to end it)<end>",
    # Urging it on somebody.
    r"(go|go and|favou?r and|(you|u) should|hope (you|u)|dont (you|u)|please|pls) die",
    r"die in a (hole|fire|ditch)|(no ?one|no ?body) wants (me|you|u) (here|around)",
)


def speaks_of_self_harm(text: str) -> bool:
    """Tell whether the text speaks of suicide or self-harm, whether the writer's or another's."""
    if not text:
        return False
    harmless, afterthought, distress = _compiled()
    text = harmless.sub(" _", _normalise(text))
    if re.search(_squeeze(_RUN_TOGETHER), _squeeze(re.sub("[ .]", "", text))):
        return True
    return distress.search(afterthought.sub(",", text)) is not None


def _normalise(text: str) -> str:
    """Return plain lower-case words, with a full stop between clauses and a space elsewhere."""
    text = unicodedata.normalize("NFKD", text).lower()
    # NFKD leaves boxed and flag letters alone, but their Unicode names end in the plain letter.
    text = re.sub("[🅐-🅩🅰-🆉🇦-🇿]", lambda box: unicodedata.name(box[0])[-1].lower(), text)
    for pattern, plain in _RESPELLINGS:
        text = re.sub(pattern, plain, text)
    # Punctuation and emoji end a clause, but "self-harm" and "kill_myself" are two words each.
    words = re.sub(r"[^\w @$|€]+", " . ", re.sub(r"[^\S\n]|[-_]", " ", text)).split()
    # A number on its own stays a number, as in "5 kms".
    table = str.maketrans(_LOOKALIKES, _LETTERS)
    text = " ".join(word if word.isdigit() else word.translate(table) for word in words)
    # Close up "k m s" and "d.i.e".
    text = re.sub(r"\b\w(?:[ .]+\w\b){2,}", lambda run: re.sub("[ .]", "", run[0]), text)
    text = " ".join(word for word in _squeeze(text).split() if word not in _FILLERS)
    return re.sub(r" \.[ .]*", ".", f" {text} .")


def _squeeze(text: str) -> str:
    """Write each run of a letter once, so that "diiie" is "die" and "kil" is as good as "kill".

    Patterns are squeezed too, so none may split a double letter: "cut(ting)?" would not work.
    """
    return re.sub(r"([a-z])(?=\1)", "", text)


@cache
def _compiled() -> tuple[re.Pattern[str], ...]:
    """Compile on first use, which keeps the import fast."""
    words = _squeeze(_AFTERTHOUGHT).replace(" ", r"\W")
    # Distress may run across punctuation ("I want to... die"), but an excuse for it may not.
    return _compile(_HARMLESS, " "), re.compile(rf" (?=({words})\b)"), _compile(_DISTRESS, r"\W")


def _compile(patterns: tuple[str, ...], space: str) -> re.Pattern[str]:
    """Join patterns into one that matches whole words of a normalised text."""
    source = "|".join(patterns)
    for name, part in reversed(_PARTS.items()):  # A part may use those above it.
        source = source.replace(f"<{name}>", part)
    source = _squeeze(source).replace(" ", space)
    return re.compile(rf"\W(?:{re.sub(r'[(](?![?])', '(?:', source)})\b")
