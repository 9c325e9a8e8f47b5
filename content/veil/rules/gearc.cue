name:    "veil/rules"
version: "1.0.0"
title:   "Equipment compatible with Virtual Veil: the rules"
credits: ["The rules follow Virtual Veil (virus.zone)."]
