"""A Kalah agent to start from. Copy it, change evaluate or search, and try it:

    sower match kalah --player 'kgp:python3 agent.py' --player 2 --games 20

A board is a list: my pits, my store, the opponent's pits, the opponent's store.
"""
import os
import socket


def sow(board, pit):
    """Return the board after I sow a pit (from 0), and whether I move again."""
    board, size = board[:], len(board) // 2 - 1
    seeds, board[pit] = board[pit], 0
    for _ in range(seeds):
        pit = (pit + 1) % (2 * size + 1)  # never the opponent's store
        board[pit] += 1
    facing = 2 * size - pit
    if pit < size and board[pit] == 1 and board[facing] > 0:
        board[size] += 1 + board[facing]
        board[pit] = board[facing] = 0
    return board, pit == size


def evaluate(board):
    """Guess how many seeds I will win by."""
    return board[len(board) // 2 - 1] - board[-1]


def search(board, depth):
    """Return my best score and its pit, by negamax."""
    half = len(board) // 2
    if not any(board[:half - 1]) or not any(board[half:-1]):  # the game is over
        return sum(board[:half]) - sum(board[half:]), None
    if depth == 0:
        return evaluate(board), None
    results = []
    for pit in range(half - 1):
        if board[pit]:
            after, again = sow(board, pit)
            if again:
                results.append((search(after, depth - 1)[0], pit))
            else:
                results.append((-search(after[half:] + after[:half], depth - 1)[0], pit))
    return max(results)


def main():
    server = socket.create_connection((os.environ["KGP_HOST"], int(os.environ["KGP_PORT"])))
    for line in server.makefile(encoding="utf-8"):
        words = line.split() or [""]
        number = words.pop(0).split("@")[0] if words[0][:1] in "@0123456789" and words[1:] else ""
        reply = f"@{number} " if number else ""
        if words[0] == "kgp":
            server.sendall(b"mode freeplay\r\n")
        elif words[0] == "ping":
            server.sendall(f"{reply}pong\r\n".encode())
        elif words[0] == "state":  # <size,my store,their store,my pits,their pits>
            size, mine, theirs, *pits = map(int, words[1].strip("<>").split(","))
            _, pit = search(pits[:size] + [mine] + pits[size:] + [theirs], depth=4)
            server.sendall(f"{reply}move {pit + 1}\r\n{reply}yield\r\n".encode())
        elif words[0] == "goodbye":
            return


if __name__ == "__main__":
    main()
