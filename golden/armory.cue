// The schema of the small packs in diagnostics/ and language/ that bring none.
package gear

import "list"

#Aspect: "blunt" | "edged" | "piercing"

#Item: {
	weight!: #Mass
	value:   *0 | #Money
}

#StrikeMode: aspect: *"blunt" | #Aspect
#Melee: {#StrikeMode, kind: "melee"}
#Missile: {#StrikeMode, kind: "missile", range!: #Length}

#Gear: {#Item, kind: "gear"}
#Container: {#Item, kind: "container", capacity!: #Mass}
#Weapon: {#Item, #Armed, kind: "weapon", modes: list.MaxItems(4)}
#Mod: {#Item, kind: "mod", effect!: string @ref(weapon, template)}

#Armor: {
	#Item
	#Coverage
	kind:   "armor"
	layers: *1 | int & >=1 & <=3
	protection: {
		blunt:    *0 | int & >=0
		edged!:   int & >=0
		piercing: *0 | int & >=0
	}
}

#Material: {#Record, kind: "material", price!: #Money, rating!: int}

#Entry: state!: "worn" | "held" | "carried"
