name:    "smithy"
version: "1.0.0"
title:   "The Smithy"
license: "CC0-1.0"
credits: ["Made up for the tests of the exports."]
