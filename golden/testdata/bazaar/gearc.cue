name:    "bazaar"
version: "1.0.0"
title:   "The \"Bazaar\" </script>"
license: "CC0-1.0"
credits: ["Made up for <b>the tests</b> of the Foundry export."]
