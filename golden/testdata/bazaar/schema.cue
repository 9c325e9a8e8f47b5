package gear

#Item: {weight!: #Mass, stall?: string}
#Gear: {#Item, kind: "gear"}
#Service: {#Item, kind: "service"}
#Melee: {#StrikeMode, kind: "melee"}
#Missile: {#StrikeMode, kind: "missile", range!: #Length}
#Weapon: {#Item, #Armed, kind: "weapon", maker?: string}
#Entry: state!: "held"
