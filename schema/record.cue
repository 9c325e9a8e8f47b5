package gear

// Anything that a .gear file can declare.
#Record: {
	// The name by which other records and rules refer to it.
	id!: string
	// The word that declares it.
	kind!: string
	// The name that people read. It defaults to the id.
	name?: string
	// What it is, for people to read.
	description?: string
	// Free labels, for rules and other tools to select by.
	tags: [...string]
}

// A weight, counted in the base unit of mass.
#Mass: number & >=0 @unit(mass)

// A distance, counted in the base unit of length.
#Length: number & >=0 @unit(length)

// A price, counted in the pack's base unit of money.
#Money: number & >=0 @unit(money)

// A roll, such as 1d10+3.
#Dice: string @dice()
