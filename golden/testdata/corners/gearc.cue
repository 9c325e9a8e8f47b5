name:    "corners */ </script>"
version: "1.0.0"
