name:    "charge"
version: "1.0.0"
extends: ["charge/rules"]
