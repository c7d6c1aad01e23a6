"""Familiar words that the bot does not pick as Words of the Week, though they are fine to play.

The list is model-labelled. It holds what is grim, insulting, or touches on race, faith or sex, which would
read badly as a workplace's headline, and a few words that are less familiar than their level says.
"""

_WORDS = """
abort abuse abusive addict agony alcohol anguish assault atheism atheist attack bare barrel battery baud bible
bigot bigotry bitmap black blind bloody bomb brutal bullet bury bust cancer cant censor chap church clip coke
convict corpse crazy crime cruel cruelty cuckoo cult daft dead deadly deaf death degrade deity demise depress
despair despise devil disable disease disgust divorce drown drug drunk drunken duff dumb dummy ethnic evil
execute fairy famine fascist fatal fellow female filthy fossil freak funeral gender girl gone gospel grave
grief guinea hang hate hell heresy hero heroin horror idiot idiotic illegal illness immoral infect injure
injury insane inter invade invalid jail jerk junior kidnap kill killer lady leach lesbian lethal liquor loser
lover lunatic lust madness male mania mental misery missile moan mortal murder naked native obscene oppress
oral peasant poison pope poverty prison prophet pseudo punish race racial racism racist raid riot roman sack
saki screw scum sermon servant sexist shoot sick sicken sinful slave smith sordid starve sterile strip stroke
stupid suffer suicide surgery terror threat toilet torture tragedy tragic tribe ugly vicar victim vile violate
violent virgin vomit wartime weapon weasel whale whiskey whisky white witch wont worship wound wrapper
"""
UNSUITABLE = frozenset(_WORDS.split())
