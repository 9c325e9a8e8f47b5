name:    "charge/rules"
version: "1.0.0"
