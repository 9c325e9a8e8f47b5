name:    "veil"
version: "1.0.0"
title:   "Equipment compatible with Virtual Veil"
credits: ["The rules follow Virtual Veil (virus.zone). The catalog is not from that game."]
extends: ["veil/rules"]
