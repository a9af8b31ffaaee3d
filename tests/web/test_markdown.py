from tests.web.browser import IMPORT

MARKDOWN = {
    "*waves* hi": "<p><em>waves</em> hi</p>",
    "*웃으며*안녕**하세요**": "<p><em>웃으며</em>안녕<strong>하세요</strong></p>",
    "*she **really** smiles*": "<p><em>she <strong>really</strong> smiles</em></p>",
    "**very *much***": "<p><strong>very <em>much</em></strong></p>",
    "2 * 3 * 4 and snake_case_name": "<p>2 * 3 * 4 and snake_case_name</p>",
    "안녕~~ 잘 자~~ ~~not~~": "<p>안녕~~ 잘 자~~ <del>not</del></p>",
    "*never closed": "<p>*never closed</p>",
    r"\*plain\* `*code*`": "<p>*plain* <code>*code*</code></p>",
    "- a\n- b\n\n> c": "<ul><li>a</li><li>b</li></ul><blockquote>c</blockquote>",
    "```js\n<b>*x*</b>\n```": "<pre>&lt;b&gt;*x*&lt;/b&gt;</pre>",
    "|HP|9|\n|-|-|": "<table><tr><td>HP</td><td>9</td></tr></table>",
    "*미소*를 지으며 **너**를 봐": "<p><em>미소</em>를 지으며 <strong>너</strong>를 봐</p>",
    "안녕*웃음*하세요 OK*끄덕*": "<p>안녕<em>웃음</em>하세요 OK<em>끄덕</em></p>",
    '**"인용"**은': '<p><strong>"인용"</strong>은</p>',
    "*smiles*Hi *...* *♪* *3초 뒤*": "<p><em>smiles</em>Hi <em>...</em> <em>♪</em> <em>3초 뒤</em></p>",
    "*counts 3*4 (*^^*) 웃는다^^*": "<p><em>counts 3*4 (*^^*) 웃는다^^</em></p>",
    "_sighs -_- again._ __so tired__": "<p><em>sighs -_- again.</em> <strong>so tired</strong></p>",
}
FACES = r"-_- ^_^ >_< ㅠ_ㅠ T_T ._. ;_; @_@ -__- *^^* *_* ^*^ (*^_^) (*´▽`*) (´・ω・`) ¯\_(ツ)_/¯"
AS_TYPED = [
    *(f"{face} 진짜 {face}" for face in FACES.split()),
    *("m(_ _)m m(_ _)m", "_(:3」∠)_", "> _ <", "- _ -", "|_|"),
    *("3*4*5", "2**3**4", "a*b*c", "(1+2)*3*(4-5)", "3*-4*5", "3개*4개*5개", "|x| + |y|"),
    *("__init__", "_private_name", "*.txt or *.md", "f**k this s**t"),
]


async def test_markdown_formats_what_chats_use_and_loses_no_text(context):
    page = await context.new_page()
    await page.goto("/")
    module = await page.evaluate_handle(IMPORT, "ui/markdown.js")
    render = "({ markdown }, [texts, part]) => texts.map((text) => markdown(text)[part])"
    assert await module.evaluate(render, [list(MARKDOWN), "innerHTML"]) == list(MARKDOWN.values())
    unclosed = [piece * (32_000 // len(piece)) for piece in ("[", "*a ", "![a](", " _a *b", "a\\")]
    assert await module.evaluate(render, [unclosed, "textContent"]) == unclosed


async def test_faces_sums_and_names_keep_every_character_in_a_message_and_in_its_preview(context):
    page = await context.new_page()
    await page.goto("/")
    module = await page.evaluate_handle(IMPORT, "ui/markdown.js")
    for shown in (
        "markdown(text).textContent",
        "markdown(text, { unfinished: true }).textContent",
        "plain(text)",
    ):
        render = f"({{ markdown, plain }}, texts) => texts.map((text) => {shown})"
        assert await module.evaluate(render, AS_TYPED) == AS_TYPED, shown
