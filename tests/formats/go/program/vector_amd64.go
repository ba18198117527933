package main

func vector()

var keptVector func()

func init() {
	keptVector = vector
}
