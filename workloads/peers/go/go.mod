module heist/peers/go

go 1.25
