package html

// data is all that the script is given. script/data.d.ts describes each field to it.
type data struct {
	Title    string           `json:"title"`
	Version  string           `json:"version"`
	License  string           `json:"license,omitempty"`
	Credits  []string         `json:"credits,omitempty"`
	InForce  []string         `json:"inForce,omitempty"`
	Sections []section        `json:"sections,omitempty"`
	Columns  []column         `json:"columns,omitempty"`
	Base     edition          `json:"base"`
	Variants []variant        `json:"variants,omitempty"`
	Odds     map[string]*odds `json:"odds"`
}

type section struct {
	Key   string `json:"key"`
	Title string `json:"title"`
	Doc   string `json:"doc,omitempty"`
	Role  string `json:"role"`
}

type column struct {
	Title  string `json:"title"`
	Group  string `json:"group,omitempty"`
	Within string `json:"within,omitempty"`
	Doc    string `json:"doc,omitempty"`
	Holds  string `json:"holds"`
}

type edition struct {
	Rows  []row   `json:"rows,omitempty"`
	Rules []rule  `json:"rules,omitempty"`
	Body  []place `json:"body,omitempty"`
}

type variant struct {
	ID    string   `json:"id"`
	Title string   `json:"title"`
	Doc   string   `json:"doc,omitempty"`
	Needs []string `json:"needs,omitempty"`
	changes
}

type changes struct {
	edition
	RemovedRows  []string `json:"removedRows,omitempty"`
	RemovedRules []string `json:"removedRules,omitempty"`
}

type row struct {
	ID          string    `json:"id"`
	Section     string    `json:"section,omitempty"`
	Kind        string    `json:"kind,omitempty"`
	Name        string    `json:"name"`
	Description string    `json:"description,omitempty"`
	Item        string    `json:"item,omitempty"`
	Cells       []cell    `json:"cells,omitempty"`
	Nested      []row     `json:"nested,omitempty"`
	Checks      []verdict `json:"checks,omitempty"`
	Picture     *picture  `json:"picture,omitempty"`
}

type cell struct {
	Column int `json:"c"`
	reading
	Parts []string `json:"parts,omitempty"`
	Links []string `json:"links,omitempty"`
}

// reading is how a value reads and, for a number or a roll, how much it is.
type reading struct {
	Text string  `json:"text"`
	Size float64 `json:"size,omitempty"`
}

type verdict struct {
	Title    string `json:"title"`
	Doc      string `json:"doc,omitempty"`
	Severity string `json:"severity,omitempty"`
	Message  string `json:"message,omitempty"`
}

type rule struct {
	ID       string   `json:"id"`
	On       string   `json:"on,omitempty"`
	Title    string   `json:"title"`
	Doc      string   `json:"doc,omitempty"`
	Value    string   `json:"value,omitempty"`
	Dice     bool     `json:"dice,omitempty"`
	Formula  []string `json:"formula"`
	Severity string   `json:"severity,omitempty"`
	Message  string   `json:"message,omitempty"`
	Fired    string   `json:"fired,omitempty"`
}

type place struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Shape   string `json:"shape,omitempty"`
	Flipped bool   `json:"flipped,omitempty"`
}

type picture struct {
	Title   string   `json:"title"`
	Aspects []string `json:"aspects,omitempty"`
	Zones   []zone   `json:"zones,omitempty"`
}

// zone is the locations that are protected alike.
type zone struct {
	At     []string  `json:"at"`
	Cover  string    `json:"cover,omitempty"`
	Values []reading `json:"values,omitempty"`
}

type odds struct {
	Mean    string `json:"mean"`
	Lowest  string `json:"lowest"`
	Highest string `json:"highest"`
	Bars    []bar  `json:"bars,omitempty"`

	mean float64
}

type bar struct {
	Results string  `json:"results"`
	Chance  float64 `json:"chance"`
	Exact   string  `json:"exact,omitempty"`
}
