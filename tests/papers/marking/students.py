"""Simulated answers."""

import math


def wrong_letter(question):
    return next(letter for letter in question.bank_letters if letter not in question.accepted)


def answers_of(set_key, skill, chance, hardness=lambda question: 0):
    """To the questions with options, by a student who knows each with the chance that the Rasch model gives."""
    answers = {}
    for label, question in set_key.questions.items():
        if question.has_options:
            knows = chance.random() < 1 / (1 + math.exp(hardness(question) - skill))
            others = [letter for letter in question.bank_letters if letter not in question.accepted]
            answers[label] = question.accepted[0] if knows else chance.choice(others)
    return answers
