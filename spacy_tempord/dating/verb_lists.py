"""Common verbs: their irregular forms, and classes by how they treat a date."""

from .words import wordset

#: Base, past and participle forms, where they are not made with -ed.
_IRREGULAR = wordset("""
    arise/arose/arisen awake/awoke/awoken bear/bore/born beat/beat/beaten become/became/become
    begin/began/begun bend/bent bite/bit/bitten bleed/bled blow/blew/blown break/broke/broken
    bring/brought build/built burn/burnt buy/bought catch/caught choose/chose/chosen cling/clung
    come/came/come creep/crept deal/dealt dig/dug do/did/done draw/drew/drawn drink/drank/drunk
    drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt fight/fought find/found
    flee/fled fling/flung fly/flew/flown forbid/forbade/forbidden foresee/foresaw/foreseen
    forget/forgot/forgotten forgive/forgave/forgiven freeze/froze/frozen get/got/gotten
    give/gave/given go/went/gone grow/grew/grown hang/hung hear/heard hide/hid/hidden hold/held
    keep/kept know/knew/known lay/laid lead/led leap/leapt learn/learnt leave/left lend/lent
    lie/lay/lain light/lit lose/lost make/made mean/meant meet/met mislead/misled
    overcome/overcame/overcome overrun/overran/overrun oversee/oversaw/overseen
    overtake/overtook/overtaken overthrow/overthrew/overthrown pay/paid rebuild/rebuilt
    repay/repaid retake/retook/retaken rewrite/rewrote/rewritten ride/rode/ridden ring/rang/rung
    rise/rose/risen run/ran/run say/said see/saw/seen seek/sought sell/sold send/sent
    shake/shook/shaken shine/shone shoot/shot show/showed/shown shrink/shrank/shrunk
    sing/sang/sung sink/sank/sunk sit/sat slay/slew/slain sleep/slept slide/slid
    speak/spoke/spoken speed/sped spend/spent spin/spun spring/sprang/sprung stand/stood
    steal/stole/stolen stick/stuck strike/struck swear/swore/sworn sweep/swept swim/swam/swum
    swing/swung take/took/taken teach/taught tear/tore/torn tell/told think/thought
    throw/threw/thrown undergo/underwent/undergone understand/understood
    undertake/undertook/undertaken uphold/upheld wake/woke/woken wear/wore/worn weep/wept win/won
    withdraw/withdrew/withdrawn withhold/withheld write/wrote/written
    broadcast/broadcast burst/burst cast/cast cut/cut hit/hit hurt/hurt let/let put/put quit/quit
    read/read reset/reset set/set shut/shut split/split spread/spread
""")
_FORMS = [entry.split("/") for entry in sorted(_IRREGULAR)]
BASE_OF = {form: forms[0] for forms in _FORMS for form in forms}
PAST = frozenset(forms[1] for forms in _FORMS) - {"bit"}
PARTICIPLES = frozenset(forms[2] for forms in _FORMS if len(forms) == 3 and forms[2] != forms[0])
ONLY_PAST = frozenset(forms[1] for forms in _FORMS if len(forms) == 3) - {"got", "beat", "bit"}

#: Verbs whose object can be a clause with no "that".
REPORTING = wordset("""
    acknowledge add admit agree allege announce argue assert assume believe claim complain
    concede conclude confirm decide declare deny disclose discover doubt ensure estimate expect
    explain fear feel find forecast hear hope indicate insist know learn mean note predict
    promise prove realise realize recall remember report reveal say show state suggest suspect
    tell testify think understand vow warn write
""")
#: What these govern happens when they do: "began to fall in 1990".
IMPLICATIVE = wordset("begin start commence manage force resume help")
#: These take the date from what they govern: "stopped working in 1990".
DATE_TAKING = wordset("stop cease finish quit continue decline refuse fail try attempt find")
#: After these, "to" leads to a verb: "hoped to emigrate".
CONTROLLING = (
    IMPLICATIVE
    | DATE_TAKING
    | wordset("""
    advise agree aim allow ask choose decide expect hope intend need offer persuade plan pledge
    prepare promise propose require schedule seek threaten urge vow want wish
""")
)
#: These take a date as their object: "set Monday as the deadline".
NAMING = wordset("set pick choose declare name designate mark remember spend call make give")
#: With a date after them these are verbs, though they look like plurals: "opens on Monday".
SCHEDULED = wordset("open close start end return leave land sail launch run")
#: These name the date of something else: "postponed until May".
SCHEDULING = wordset("""
    adjourn book defer delay expect extend forecast plan postpone predict project reschedule
    schedule slate
""")
BOOKING = wordset("book plan reschedule schedule set slate")
#: A date after the object of these is often the object's: "recalled the flood in 1953".
LOOKING_BACK = wordset("""
    accuse admit analyse analyze blame celebrate cite commemorate compare concern confirm deny
    describe discuss estimate examine exceed explain follow include investigate mark match
    mention probe promise propose recall recount reflect regret remember report review study
""")
#: These date their subject: "the blast occurred on Monday".
OCCURRING = wordset("""
    be begin come commence conduct erupt happen hit hold launch occur open perform start strike
    take break carry
""")
#: These date their object: "launched an attack on Monday".
PERFORMING = wordset("""
    begin carry commit conduct give have hold launch lead lose make mount open perform stage start
    suffer undergo win attend
""")
#: An event that is the subject of these shares its date: "Monday's storm killed four".
STRIKING = wordset("kill injure wound destroy damage hit strike occur happen")
#: So does a figure that is the subject of these: "third-quarter profit fell".
MOVING = wordset("rise fall grow jump drop climb decline increase double surge slip total")
#: A test or a statement shows something when it is made: "a scan taken on Monday showed".
PRODUCING = wordset("conduct do draw issue obtain perform publish release take")
SHOWING = wordset("confirm demonstrate find indicate reveal say show")
#: "Charged in the 1988 bombing" is not dated 1988.
BLAMING = wordset("charge accuse suspect convict indict want arrest implicate question result")
#: States, which "since" gives a start.
LASTING = wordset("""
    be belong chair control edit employ exist govern head hold keep know lead live maintain
    manage occupy operate own remain reside rule run serve stand stay suffer teach use wait work
""")
#: As participles after a comma these share their clause's date: "exploded, killing two".
ACCOMPANYING = wordset("""
    accuse add call capture cause cite claim damage defeat destroy force injure kill leave say
    send take tell trigger wound
""")
#: Verbs that are seldom nouns, so they count as verbs in the present tense too.
PLAIN_VERBS = wordset("""
    accept achieve acknowledge acquire add admit adopt agree allege allow announce appear apply
    appoint approve argue arrive ask assume attend avoid become begin believe belong bring build
    buy carry choose come compete complete confirm consider consist contain continue create
    decide declare defend deliver deny depart depend describe destroy determine develop die
    discuss eat emerge enter establish exceed exist expand expect expire explain fail find follow
    get give go grow happen hear hold improve include indicate insist intend invade involve join
    keep kill know learn lose maintain make marry mature meet occur operate owe own pay prepare
    prevent produce propose protect prove provide publish qualify raise reach receive recover
    reduce refuse reject remain remove reopen replace represent require resign resume retire say
    see seek seem sell send serve settle speak spend submit succeed suffer suggest survive take
    tell tend think threaten understand want warn withdraw write
    abandon abolish administer attract avert cancel collect commit communicate comply conquer
    consult contribute convene convert convince cooperate detect disappear dismiss dissolve
    distribute divest earn elect enable enforce engage enjoy enrol enroll examine execute explore
    identify impose inform inspect install introduce invest investigate invite listen locate
    negotiate notify obtain oppose organise organize participate perform prescribe proceed pursue
    put react recognise recognize recommend redeem regain relieve relocate renew repeal resolve
    respond restore retain retrieve revert save secure solve starve sue suspend sustain terminate
    testify treat unveil vanish verify violate
""")
_OTHER_VERBS = wordset("""
    act aim answer appeal arrest attack ban block boost call capture cease change charge check
    close collapse cost cover crash cross decline defeat drop end face file fill finish fire fix
    form free halt hand hire increase inspect install issue land last launch lift limit look
    lower merge move need offer order pass pick play post press pull purchase push reboot record
    release repair rest restart restore return sail save secure ship sign stop supply support
    surrender talk test total tour trade train transfer travel turn visit vote walk watch
    address advance affect assist balance bid board bomb challenge climb comment contact counter
    demand deploy discharge double ease escape exchange exercise expose fund gain gather graduate
    grant guard handle host jump like love march measure monitor notice place plead present
    protest question reform register rename reply request rescue resist retreat reverse roll
    search seize share shift step switch tackle target track update upgrade withstand yield
""")
BASES = frozenset(BASE_OF.values()).union(
    *(REPORTING, IMPLICATIVE, SCHEDULING, LOOKING_BACK, OCCURRING, PERFORMING, LASTING),
    *(
        PRODUCING,
        SHOWING,
        STRIKING,
        MOVING,
        BLAMING,
        ACCOMPANYING,
        CONTROLLING,
        NAMING,
        PLAIN_VERBS,
        _OTHER_VERBS,
    ),
)
