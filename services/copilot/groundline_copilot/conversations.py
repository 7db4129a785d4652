"""Conversations in PostgreSQL, so that any worker can take the next turn."""

from typing import NamedTuple

from groundline_contracts.base import decode, encode
from groundline_contracts.copilot import Answer, AskQuery
from groundline_copilot.memory import Memory
from groundline_runtime.storage.database import Pool

_TURNS_RECALLED = 4
_RECALL = """
SELECT question, answer, memory FROM conversation_turns WHERE client = %s AND conversation_id = %s ORDER BY id DESC LIMIT %s"""
_RECORD = """
INSERT INTO conversation_turns (client, conversation_id, question, answer, memory, mode, blocked, fallback)
VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"""


class Conversation(NamedTuple):
    memory: Memory
    # The last few questions and answers, the oldest first.
    history: list[tuple[str, str]]


def recall(pool: Pool, query: AskQuery) -> Conversation:
    if query.conversation_id is None:
        return Conversation(Memory(), [])
    with pool.connection() as connection:
        rows = connection.execute(_RECALL, [query.client or "", query.conversation_id, _TURNS_RECALLED]).fetchall()
    history = [(question, decode(answer, Answer).answer) for question, answer, _ in reversed(rows)]
    return Conversation(decode(rows[0][2], Memory) if rows else Memory(), history)


def record(pool: Pool, query: AskQuery, answer: Answer, memory: Memory) -> None:
    turn = [query.client or "", answer.conversation_id, query.text.replace("\0", " "), encode(answer), encode(memory)]
    with pool.connection() as connection:
        connection.execute(_RECORD, [*turn, answer.mode, len(answer.blocked), answer.fallback])
