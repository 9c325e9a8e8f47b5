package encode

import "github.com/gearc-dev/gearc/internal/num"

func (e *encoder) program() {
	e.key("version").number(num.Int(1))
}
