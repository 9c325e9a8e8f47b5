package diag

// BadDiagram is a shape or a rule from which the HTML catalog cannot draw the body.
const BadDiagram Code = "bad-diagram"
