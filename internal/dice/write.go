package dice

import "strconv"

// String writes the notation that virtual tabletops read.
func (d Dice) String() string {
	var buffer [32]byte
	if t, ok := d.only(); ok && t.options == nil {
		// Apart from the recursive case, the buffer can stay on the stack.
		return string(appendConstant(t.appendGroup(buffer[:0]), d.constant))
	}
	return string(d.appendTo(nil))
}

func (d Dice) appendTo(out []byte) []byte {
	// A roll that only takes away reads best as 7-1d6.
	constantFirst := len(d.terms) == 0 || d.terms[0].factor < 0 && d.constant > 0
	if constantFirst {
		out = strconv.AppendInt(out, d.constant, 10)
	}
	for i, t := range d.terms {
		if t.factor < 0 {
			out = append(out, '-')
		} else if i > 0 {
			out = append(out, '+')
		}
		if t.options == nil {
			out = t.appendGroup(out)
		} else {
			out = t.appendChoice(out)
		}
		if factor := max(t.factor, -t.factor); factor != 1 {
			out = strconv.AppendInt(append(out, '*'), factor, 10)
		}
	}
	if constantFirst {
		return out
	}
	return appendConstant(out, d.constant)
}

func appendConstant(out []byte, constant int64) []byte {
	switch {
	case constant == 0:
		return out
	case constant > 0:
		out = append(out, '+')
	}
	return strconv.AppendInt(out, constant, 10)
}

func (t term) appendGroup(out []byte) []byte {
	out = append(strconv.AppendInt(out, int64(t.count), 10), 'd')
	if t.faces == fudge {
		out = append(out, 'F')
	} else {
		out = strconv.AppendInt(out, int64(t.sides), 10)
	}
	if t.faces == exploding {
		out = append(out, '!')
	}
	return t.pick.appendTo(out, t.kept)
}

func (t term) appendChoice(out []byte) []byte {
	separator := byte('{')
	for _, option := range t.options {
		out = option.appendTo(append(out, separator))
		separator = ','
	}
	return t.pick.appendTo(append(out, '}'), 1)
}

func (p pick) appendTo(out []byte, kept int) []byte {
	switch p {
	case highest:
		out = append(out, "kh"...)
	case lowest:
		out = append(out, "kl"...)
	case all:
		return out
	}
	return strconv.AppendInt(out, int64(kept), 10)
}
