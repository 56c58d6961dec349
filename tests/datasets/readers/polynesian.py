"""One small wordlist: its words, its sets, and its rows in a wide table."""

WORDS = [
    ("Tongan", "two", "ua"),
    ("Samoan", "two", "lua"),
    ("Tahitian", "two", "piti"),
    ("Tongan", "dog", "kulī"),
    ("Samoan", "dog", "maile"),
    ("Tahitian", "dog", "ʻurī"),
    ("Tongan", "water", "vai"),
    ("Samoan", "water", "vai"),
    ("Tahitian", "water", "pape"),
    ("Tahitian", "water", "vai"),
]
CLASSES = [1, 1, 2, 1, 2, 1, 1, 1, 2, 1]
SETS = sorted(
    sorted(WORDS[row] for row in rows) for rows in ([0, 1], [2], [3, 5], [4], [6, 7, 9], [8])
)

BODY = 'two,ua,lua,piti\ndog,kulī,maile,ʻurī\nwater,vai,vai,"pape, vai"\n'
CODED = 'two,ua,1,lua,1,piti,2\ndog,kulī,1,maile,2,ʻurī,1\nwater,vai,1,vai,1,"pape, vai","2, 1"\n'
