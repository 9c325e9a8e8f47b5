package gear

// A thing that a character can own.
#Item: {#Record}

// One way to attack with an item.
#StrikeMode: {
	#Record

	// The roll for the harm that it does.
	impact?: #Dice
	// How many hands it takes.
	hands: *1 | int & >=0
}

// Something to attack with.
#Armed: {
	// The ways to attack with it.
	modes: [...#StrikeMode]
}

// A place on the body.
#Location: {
	#Record
	kind: "location"
	// Its relative chance to be hit.
	odds: *1 | number & >=0
	// The same place on the body's other side.
	mirror?: string @ref(location)
	// Its outline in a picture of the body, as the data of an SVG path.
	shape?: string & =~"^[Mm][-+.,0-9 ACEHLMQSTVZacehlmqstvz]+$"
}

// The places on the body that something protects.
#Coverage: {
	// The locations that it covers with something that bends.
	flexible: [...string] @ref(location)
	// The locations that it covers with something hard.
	rigid: [...string] @ref(location)
}
