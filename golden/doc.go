// Package golden holds what gearc is known to print, and the tests that read it:
//
//	bundles/      the bundle of each built-in pack, and of each of its variants
//	diagnostics/  mistakes, each as its source beside the message a designer sees
//	language/     packs whose own test blocks pin down what the language means
//	scripts/      runs of the command line, for testscript
//
// `just golden` rewrites the expected output. Read the difference before committing it.
package golden
