"""Which part of a trace a visitor's question is after: by its words, else the nearest example."""

from calls.widget.explaining import Topic
from ori.language.words import phrases, spaced
from ori.ml.embeddings import nearest

# The first that matches decides. None is for matters of policy, on which a trace is silent.
CUES = {
    None: phrases(
        r"""how long; retain\w*; retention; delet\w+; erase\w*; sell; sold; advertis\w+; marketing
        train\w*; cookies?; encrypt\w*; rights; gdpr; pipeda; country; copy of"""
    ),
    Topic.SHARING: phrases(
        r"""who (\w+ ){0,3}(sees?|reads?|hears?|access|gets|told)
        (will|can|does|do) (?!you|i)(\w+ ){1,3}(see|read|hear) (this|it|my|what)
        (send|sent|share|shared|pass|passed) (\w+ )?(my|this|it|anything|what i)
        (this|it|my \w+) (\w+ )?(sent|shared|saved|logged|private|confidential); third part\w+"""
    ),
    Topic.MODEL: phrases(
        r"""ai; llm; (chat ?)?gpt; (language|ai) models?; (chat|ro)?bot; who wrote
        (this|you) an? (real )?(person|human|machine); (person|human) (write|wrote)"""
    ),
    Topic.DATA: phrases(
        r"""my (\w+ )?(data|information|info|details|location|history|messages|ip)
        (know|have|hold) (about|on) me; (know|use|used) (my|where i|who i)
        (data|information|info|details) (\w+ ){0,3}(use|used)"""
    ),
    Topic.CERTAINTY: phrases(
        r"""(you|how) (sure|certain|confident); confidence; accurate; reliable; trust
        (made|make|making) (\w+ )?up; hallucinat\w+; (this|that|it) (true|right|correct|wrong)"""
    ),
    Topic.SOURCES: phrases(
        r"""sources?; citations?; based on; (which|what) (documents?|pages?)
        where (\w+ ){1,3}(get|got|find|found|read|from)"""
    ),
    Topic.METHOD: phrases(
        r"""^(why|how)( \W)?$; why (\w+ ){1,3}(say|said|ask|asked|answer|reply|tell|find)
        how (did|was) (you|this|that|it); explain (this|that|it|your|the answer); reasoning"""
    ),
}

EXAMPLES: dict[Topic | None, list[str]] = {
    Topic.METHOD: [
        "How was this answer made?",
        "Why did you say that?",
        "How did you come up with this reply?",
        "What steps did you take?",
        "Why couldn't you answer my question?",
        "What did you search for?",
        "Which rule chose this?",
    ],
    Topic.SOURCES: [
        "Where did this come from?",
        "What is your source?",
        "Which documents did you read?",
        "What is this answer based on?",
        "How do you know that?",
    ],
    Topic.DATA: [
        "Which of my data was used?",
        "What do you know about me?",
        "Did you use my personal information for this answer?",
        "Did you use my name, address or phone number?",
        "Did you use my location or browsing history?",
        "Did you look at my earlier messages?",
        "What details have you collected from me?",
    ],
    Topic.MODEL: [
        "Did an AI write this?",
        "Was a language model involved?",
        "Was this written by a person or a bot?",
        "Is this from ChatGPT?",
        "Was this generated automatically?",
    ],
    Topic.CERTAINTY: [
        "How sure are you?",
        "Can I trust this answer?",
        "Could this be wrong or made up?",
        "How confident are you that it is accurate?",
    ],
    Topic.SHARING: [
        "Who can see this?",
        "Who can read my messages?",
        "Was my message sent to anyone else?",
        "Is this conversation saved?",
        "Is this chat private?",
    ],
    None: [
        "How long do you keep my data?",
        "How long is this conversation stored?",
        "How do I get my information deleted?",
        "Can I get a copy of my data?",
        "Do you sell my personal information?",
        "Is my data used for advertising or marketing?",
        "Are my messages used to train an AI?",
        "Do you use cookies or track me?",
        "Which country is my data stored in?",
        "Is my data encrypted and secure?",
        "Who do I contact about privacy?",
        "What are my legal rights?",
        "How much does it cost?",
        "Where are you located?",
        "Who owns the business?",
        "Can you book me a visit?",
        "How are you today?",
    ],
}


def topic_of(question: str) -> Topic | None:
    said = spaced(question)
    for topic, cue in CUES.items():
        if cue.search(said):
            return topic
    return nearest(question, EXAMPLES, floor=0.5, margin=0)
