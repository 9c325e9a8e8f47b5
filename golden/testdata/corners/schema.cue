// The corners of the type system, and names that a type file has uses of its own for.
package gear

import "list"

#Array: "a\"b" | "*/" | "</script>" | "\u2028"
#Bundle: {#Item, kind: "bundle", new?: #Array, größe: [...#Array], holds: [...#Record]}
#Épée: {#Item, kind: "épée", roll: *"1d6" | #Dice & =~"^1d", only: *true | true, n: *1 | int & !=13}
#Item: part: {a: *0 | int & >=0, side: *"left" | "right"}
#Épée: part: {a: <=3, side: "left", more: *1 | int}
#Object: {#Record, kind: "object", like?: string @ref(item, template)}
#Unused: {#Record}
#Shelf: {#Record, kind: "shelf", things: [...#Unused], few: [...("x" | "y")] & list.MaxItems(2)}
#Motto: {
	#Record
	kind:   "motto"
	lines?: =~"(?m)^a$"
	word?:  =~"^[[:alpha:]\\p{Greek}-]+\\s?\\Q.+\\E\\z"
}
