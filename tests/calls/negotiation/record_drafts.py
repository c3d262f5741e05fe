"""Records how a real model words each question, for the pronunciation test.

python -m tests.calls.negotiation.record_drafts URL MODEL >> tests/calls/negotiation/drafts.jsonl
"""

import json
import sys

from openai import OpenAI

from tests.calls.negotiation.calls import Call

SCRIPTS = [
    ["haan ji, gaadi hai"],
    ["हाँ, मिल जाएगी", "पचास हज़ार लगेंगे"],
    ["haan", "55 hazaar", "52 hazaar se kam nahi"],
    ["haan", "55 hazaar", "nahi", "nahi hoga"],
]


def last_request(script):
    requests = []
    Call(*script, model=lambda request: requests.append(request) or "")
    return requests[-1]


def main(url, model):
    completions = OpenAI(base_url=url, api_key="unused").chat.completions
    for script in SCRIPTS:
        request = last_request(script)
        for seed in range(2):
            reply = completions.create(
                model=model,
                messages=[
                    {"role": "system", "content": request.system},
                    {"role": "user", "content": request.user},
                ],
                max_tokens=160,
                seed=seed,
            )
            row = {"model": model, "script": script, "draft": reply.choices[0].message.content}
            print(json.dumps(row, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
