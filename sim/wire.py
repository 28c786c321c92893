"""The bytes of a reply, in an example format like that of OpenAI's chat API."""

_HEAD = '{"id":"chatcmpl-0123456789","object":"chat.completion%s","model":"example","choices":'
_CHUNK = f'data: {_HEAD % ".chunk"}[{{"index":0,"delta":%s,"finish_reason":%s}}]}}\n\n'

# The page fills in the same forms for its wire view.
FORMS = {
    "event": _CHUNK % ('{"content":"TEXT"}', "null"),
    "summary": _CHUNK % ('{"reasoning":"(a line that sums up the reasoning so far)"}', "null"),
    "closing": _CHUNK % ("{}", '"REASON"') + "data: [DONE]\n\n",
    "body": _HEAD % ""
    + '[{"index":0,"message":{"role":"assistant","content":"TEXT"},"finish_reason":"REASON"}]}',
    "error": '{"error":{"code":"REASON","message":"The prompt does not fit the context window."}}',
}
BARE_BYTES = {
    name: len(form.replace("TEXT", "").replace("REASON", "")) for name, form in FORMS.items()
}
