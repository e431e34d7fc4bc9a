name: birds
profile: birds
