name:    "charge"
version: "1.0.0"
title:   "Narrative Gear for Charge RPG"
license: "CC-BY-4.0"
credits: [
	"Follows Narrative Gear by Groov, an extra for Charge RPG (Fari RPGs, CC BY 4.0).",
	"Narrative Gear is adapted from Blades in the Dark (John Harper, CC BY 3.0).",
]
extends: ["charge/rules"]
