package gear

// What one character has.
#Loadout: {
	#Record
	kind: "loadout"
	// The entries that are inside no other.
	entries: [...#Entry]
}

// One line of a loadout: so many of an item, in some state.
#Entry: {
	// The item that this is an entry of.
	item!: string @ref(item)
	// How it is had: the word that starts the line.
	state!: string
	// How many there are in each container.
	count: *1 | int & >=1
	// The entries inside each one.
	contents: [...#Entry]
}
