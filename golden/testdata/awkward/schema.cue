package gear

#Item: {
	weight?: #Mass
	value?:  #Money
}
#Gear: {
	#Item
	kind:   "gear"
	note?:  string
	ratio?: number
	roll?:  #Dice
	lit:    *true | bool
	grip?:  "one-handed" | "none" | "a, b"
	uses: *["one"] | [...string]
	steps: [...#Mass]
	grid: [...[...int]]
	parts: [...{count!: int, of!: string @ref(item), cost?: #Money}]
	pocket?: {sealed!: bool, holds?: #Mass}
	strike?: string @ref(strike_mode)
	shine?:  number
}
#Effect: {#Record, kind: "effect", value!: number}
#Melee: {#StrikeMode, kind: "melee", effects: [...#Effect]}
#Missile: {#StrikeMode, kind: "missile", range!: #Length}
#Weapon: {#Item, #Armed, kind: "weapon"}
