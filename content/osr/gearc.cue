name:    "osr"
version: "1.0.0"
title:   "House rules for Old-School Essentials"
credits: [
	"The rules and figures follow the OSR house rules at industrialpotato.net.",
	"Those are written for Old-School Essentials (Necrotic Gnome).",
]
extends: ["osr/rules"]
