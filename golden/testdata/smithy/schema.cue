package gear

import "list"

// How a blow does harm.
#Aspect: "blunt" | "edged" | "piercing"

#Item: price!: #Money

#Melee: {#StrikeMode, kind: "melee", aspect!: #Aspect}
#Missile: {#StrikeMode, kind: "missile", aspect!: "piercing", range!: #Length}
#StrikeMode: aspect!: #Aspect

// Something to fight with, /* not */ @deprecated.
#Weapon: {
	#Item
	#Armed
	kind:  "weapon"
	modes: list.MinItems(1) & list.MaxItems(3)
	// The smith's stamp.
	mark?: =~"(?i)^[a-c]\\d.$" & !~"13" & !~"66" & !="a0a"
}

#Armor: {
	#Item
	kind:   "armor"
	tags:   list.UniqueItems()
	layers: *1 | 2 | 3
	// What it takes off a blow, in AP.
	ap: {blunt!: int & >=0, edged!: int & >=blunt}
	fit: *1 | number & >0 & <2
}

#Entry: state!: "worn" | "held"
