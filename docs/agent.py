"""A Kalah agent to start from. Copy it, improve search, and try it with
sower match kalah --player 'kgp:python3 agent.py' --player 2 --games 20"""
import os
import socket


def sow(board, pit):
    """Play my pit (from 0) on [my pits, my store, their pits, their store]."""
    board, size = board[:], len(board) // 2 - 1
    seeds, board[pit] = board[pit], 0
    for _ in range(seeds):
        pit = (pit + 1) % (2 * size + 1)  # never their store
        board[pit] += 1
    facing = 2 * size - pit
    if pit < size and board[pit] == 1 and board[facing] > 0:  # a capture
        board[size] += 1 + board[facing]
        board[pit] = board[facing] = 0
    return board, pit == size  # and whether I move again


def search(board, depth):
    """Return the lead that I can expect and the pit to play, by negamax."""
    half = len(board) // 2
    if not any(board[:half - 1]) or not any(board[half:-1]):  # the game is over
        return sum(board[:half]) - sum(board[half:]), None
    if depth == 0:
        return board[half - 1] - board[-1], None  # the evaluation: my store less theirs
    results = []
    for pit in range(half - 1):
        if board[pit]:
            after, again = sow(board, pit)
            lead, _ = search(after if again else after[half:] + after[:half], depth - 1)
            results.append((lead if again else -lead, pit))
    return max(results)


if __name__ == "__main__":
    server = socket.create_connection((os.environ["KGP_HOST"], int(os.environ["KGP_PORT"])))
    for line in server.makefile(encoding="utf-8"):
        words, reply = line.split() or [""], ""
        if words[0][:1].isdigit():  # an answer names the number of its question
            reply = "@" + words.pop(0).split("@")[0] + " "
        if words[0] == "kgp":
            server.sendall(b"mode freeplay\r\n")
        elif words[0] == "ping":
            server.sendall(f"{reply}pong\r\n".encode())
        elif words[0] == "state":  # <size,my store,their store,my pits,their pits>
            size, mine, theirs, *pits = map(int, words[1].strip("<>").split(","))
            _, pit = search(pits[:size] + [mine] + pits[size:] + [theirs], depth=4)
            server.sendall(f"{reply}move {pit + 1}\r\n{reply}yield\r\n".encode())
        elif words[0] == "goodbye":
            break
