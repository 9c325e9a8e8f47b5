name:    "tourney"
version: "1.0.0"
title:   "Tourney </title><script>document.title = 'run'</script>"
license: "CC0-1.0"
credits: ["Made up for the tests of the <b>HTML</b> catalog."]
