from dicechess import house


@house.changes
def kamikaze(board, move):
    return {move.target: None} if house.taken(board, move) else {}
