name:    "sohl"
version: "1.0.0"
title:   "Gear compatible with Song of Heroic Lands"
license: "CC-BY-SA-4.0"
credits: ["The rules follow Song of Heroic Lands by Tom Rodriguez (CC BY-SA 4.0)."]
extends: ["sohl/rules"]
