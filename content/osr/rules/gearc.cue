name:    "osr/rules"
version: "1.0.0"
title:   "House rules for Old-School Essentials: the rules"
credits: [
	"The rules and figures follow the OSR house rules at industrialpotato.net.",
	"Those are written for Old-School Essentials (Necrotic Gnome).",
]
