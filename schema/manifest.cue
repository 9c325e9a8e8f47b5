package gear

// What a pack's gearc.cue may say.
#Manifest: {
	// What the pack is called.
	name!: string & !=""
	// Which release of the pack this is.
	version!: string & !=""
	// The name that people read.
	title?: string
	// The terms on which others may use it.
	license?: string
	// Who made it, and what from.
	credits?: [...string]
	// The built-in packs and the folders that it builds on.
	extends?: [...string & !=""]
	// How seriously to take each lint.
	lint?: {
		levels?: #Levels
		// Levels for the files that match a pattern.
		paths?: [string]: #Levels
	}
	// Tables whose rows are records.
	sheets?: [...#Sheet]
}

#Levels: [string]: "off" | "warning" | "error"

#Sheet: {
	file!: string & !=""
	// The kind of each row, unless a column or the table's name tells it.
	kind?: string & !=""
	// Which table of a workbook or page.
	sheet?: string
	// A template for each row to inherit.
	from?: string
	// Of a text file that is not UTF-8.
	encoding?: string
	decimal?:  "." | ","
	// Read as text what the spreadsheet took for a date.
	dates?: "keep"
	// The field for each header. An empty one leaves the column out.
	columns?: [string]: string
}
