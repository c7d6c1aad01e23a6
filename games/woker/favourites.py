"""The words that the bot picks first as Words of the Week.

The list is model-labelled. Each is pleasant in a workplace's headline, and the dictionary's one meaning for
it is the everyday one, which is not so for every familiar word.
"""

_WORDS = """
ability abroad absurd accent achieve acorn actor adapt adjust advert advice aerial afford agenda ahead akin
album algebra align alike amateur amaze amber ample amuse angle animal anomaly antique apology appeal arcade
arcane archaic archive arrange arrive arrow article artist ascend asleep aspect asset attain audible aunt
autumn awake axiom badge baffle baggage bake balance ball ballot banner baroque basket bass batch beach beard
beauty bedroom begin believe bell bench bend beta beware beyond bicycle biology biscuit bizarre blanket blink
bliss blob blue boat boggle bold bolt booklet boost boot border borrow bottle bounce bowl brake brand brass
brave breathe brick brief bright brown bucket budget build bunch bundle burst bush busy butter byte cafe calm
camera career careful cartoon cash castle casual catalog caveat century chair chalk chamber chance chaotic
chapter charm chart chase chat cheek cheer cheese chip choice chop chunk cider circle city clarity classic
clear cliff climate climb clock clue clumsy cluster coast cobbler collar collect comedy comfort comic compact
compare conceal concise concur consult contour convey cook cool corn corner count cousin craft crawl create
credit cricket crop crowd crucial cryptic cube cubic custard custom cycle cyclist daily damp dance dash data
dawn daytime debug decade decode degree delight density depth descend design desktop detail develop diagram
dice dignity dine dinner display ditch ditto diverse divide doctor dodge donate double dozen draft dragon
dream drift drill drip drive drum dual dynamic earth easy echo ecology economy edge elegant emerge eminent
emotion empty emulate encode engine enhance enjoy enlarge enough epic episode equal escape essay eternal event
exact example exit expand expert explain explore export extra factor fair fallacy fame family fantasy farce
fast faucet feat feature fence fetch fiction field figure finite fizzy flash flip float flower fluffy flute
foam fold follow fond font forever fork formula forum forward fragile frank frantic freedom fresh friend
frozen fruit fudge fuel funny furry future game garden gate gateway gather genre gentle genuine giant gift
glad glass glean global glory glow gnome golf goodbye gradual grain grammar grasp grass gravity green grid
grip ground guard guess guitar gulf gutter habit haircut half hall halve handful handy happy hardy harmony
hasten hasty hazy heap heat heel height hello helmet helpful hidden highway hill history hobby holiday hollow
home honey hope hopeful horizon hour house hurry ideal idiom idle imply improve impulse inch indulge initial
insect insight insist inspect install intact iron jacket joke jolly journey jump justice keen kettle kindly
kitchen knight knock ladder lamp lane lawn layer layout leader leaf league learn lecture legend leisure lemon
lesson letter liaison library lift listen lively lobby logo lovely loyal luggage lunch luxury lyric magic
mailbox maize manual margin mask massive maximum mayor maze meal melody memory mend menu merge merit mighty
mile mileage minimum minute miracle mirror mist mixture moment monarch monster month moon motto muddle mumble
muscle mutter mutual mystery myth narrow nearby neat network night noble node noisy noon nose notable notion
novel numeral oblige observe ocean offer offhand office opera optimal origin outcome outline outset overlap
package packet pair palace parade pardon park passion patch patent pause peace peak pencil perfect persist
phase piece pigeon pile pilot pinch pink pitfall plane play plenty plural pocket poem poetry polite postage
potato powder praise precise preface prefix pretend pride prime profit project prolong pronoun proof prose
protect publish pupil purple puzzle python quarter query queue quick quiet quiz quota quote racket rain random
rapid rattle razor reason rebuild recipe refine reflex refrain refund relax relay relief remedy remind remote
renew repair rescue restore reveal reward rice ritual robot robust rock roll roof rope rotate round route
routine rural rush safe saga sample sand scarce scarlet scatter scene scheme school script search secret
seldom seminar sequel shallow share sheep shelf shelter shine shiny ship shirt shower signal silent silly
simple sincere sketch skill slide slogan smart snack sneak snow soap sock soft solo song sound source space
spin sport spout square stable steady steel steep stone stream strong student studio stunt subtle success
sudden suffix sugar summary summer sundry sunny sunrise superb swamp sweet swim syntax tackle tactic talent
tall teach teapot tender terse thank theme theorem theory thirst thumb ticket tiny toast toggle tomato tonight
tool topic tour tourist tower town track trade treaty trend trendy trilogy triple triumph trivia trolley truck
trumpet trunk trust truth tune twice twin uncle unique unity unlock unusual update upright urban urgent useful
vacuum vague vanish vehicle venture verb verbose verify verse victory village vintage virtue visible visit
voice volume vouch vowel walk wallet wary watch wave wealth week weekend weight welcome whim whole whoop width
wind winner winter wisdom wise wish witty wizard wombat wonder wood word world wrap yard yeti zoom
"""
FAVOURITES = frozenset(_WORDS.split())
