package gear

#Aspect: "blunt" | "edged"

#Item: price!: #Money
#Melee: {#StrikeMode, kind: "melee", aspect!: #Aspect}

// Something to fight with.
#Weapon: {#Item, #Armed, kind: "weapon", noble: *false | bool}
#Armor: {#Item, #Coverage, kind: "armor", stops: {blunt!: int, edged!: int}}
#Entry: state!: "worn" | "packed"
