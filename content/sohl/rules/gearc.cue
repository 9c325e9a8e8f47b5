name:    "sohl/rules"
version: "1.0.0"
title:   "Gear compatible with Song of Heroic Lands: the rules"
license: "CC-BY-SA-4.0"
credits: ["The rules follow Song of Heroic Lands by Tom Rodriguez (CC BY-SA 4.0)."]
