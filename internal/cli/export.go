package cli

type exportCommand struct {
	CSV exportCSVCommand `cmd:"" name:"csv" help:"One kind of record as a CSV file, or a folder of them all."`

	XLSX exportXLSXCommand `cmd:"" name:"xlsx" help:"A workbook with a sheet for each kind."`
}
