// Package kit holds the tests of the GDScript kit and of fixtures/lab, run on the real engine.
package kit
