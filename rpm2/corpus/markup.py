"""Documents in HTML and XML. No entity is expanded and nothing is fetched."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree, html

from rpm2.corpus.dates import is_date_line, parse_date
from rpm2.corpus.layout import Block, build_document, text_blocks
from rpm2.corpus.sources import SourceFile
from rpm2.errors import DataError
from rpm2.records import Document
from rpm2.text.normalize import clean

Element = Any

_TITLES = ("title", "titre", "headline", "hl1", "h1", "head")
_DATES = ("date", "pubdate", "published", "time", "datetime")
_SOURCES = ("source", "publisher", "journal", "newspaper", "agency")
_BODIES = ("text", "texte", "body", "corps", "content", "contenu")
_PARAGRAPHS = {"p", "para", "paragraph", "paragraphe", "s", "sentence", "phrase", "chapo", "lead"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "head", "intertitre", "subtitle", "subhead"}
_HTML_BLOCKS = {
    "p", "div", "li", "br", "blockquote", "pre", "td", "th", "tr", "dd", "dt", "section",
    "article", "main", "header", "ul", "ol", "table", "hr", "address",
}  # fmt: skip
_NOT_PROSE = {
    "script", "style", "noscript", "template", "nav", "menu", "aside", "footer", "iframe", "svg",
    "button", "select", "textarea", "label", "figcaption", "dialog", "video", "audio", "object",
}  # fmt: skip
_FURNITURE = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|menu|sidebar|footer|banner|breadcrumbs?|cookies?|consent"
    r"|share|partage|social|comments?|commentaires?|related|newsletter|ads?|advert\w*|pub|promo"
    r"|byline|author|auteur|caption|date|source|contentinfo|complementary|legende?|pied"
    r"|rgpd|gdpr|cmp\d?|tarteaucitron\w*|didomi|onetrust)(?:$|[\s_-])",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"\W*(?:(?:[àa] )?(?:re)?(?:lire|voir) (?:aussi|également)|read (?:more|also)|see also)"
    r" ?(?:[:.>»|–—-]|$)"
    r"|il vous reste [\d,. ]+%|la suite est réservée|(?:cet )?article (?:est )?réservé aux abonnés"
    r"|(?:(?:publié|mis à jour|modifié) le \d\S*+(?: \w+ \d{4})?+(?: à [\dh: ]++)?+\W*+)++$"
    r"|subscribe to (?:continue|read)",
    re.IGNORECASE,
)
_TEASERS = ".//article[//h1][not(.//h1 or ancestor::main)][.//h2//a or .//h3//a][count(.//p) < 3]"
_HTML_TITLE = (
    "//meta[@property='og:title']/@content",
    "//head/title/text()",
    "//header//h1//text()",
)
_HTML_DATE = (
    "//meta[@property='article:published_time' or @name='date' or @name='DC.date'"
    " or @name='dc.date' or @name='pubdate' or @itemprop='datePublished']/@content",
    "//time/@datetime",
    "//time//text() | //*[@class='date' or @id='date']//text()",
)
_HTML_SOURCE = (
    "//meta[@property='og:site_name' or @name='source' or @name='publisher']/@content",
    "//*[@class='source' or @id='source']//text()",
)


def read_html(file: SourceFile, id: str, lang: str, titled: bool | None) -> Document:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = etree.fromstring(file.text.encode(), parser)
    if page is None or page.find("body") is None:
        return Document(id, ())
    date, source = _first(page, _HTML_DATE), _first(page, _HTML_SOURCE)
    body = page.find("body")
    # A masthead's <h1> names the site, and links to its front page.
    headlines = body.xpath("(.//article | .//main)//h1") or body.xpath(
        ".//h1[not(ancestor::nav or ancestor::header and .//a)]"
    )
    title = _content(headlines[0]) if headlines else None
    title = title or _first(page, _HTML_TITLE)
    _drop_furniture(body)
    main = max(body.xpath(".//article | .//main"), key=_size, default=body)
    blocks = _blocks(main if 2 * _size(main) >= _size(body) else body, _HTML_BLOCKS)
    blocks = [block for block in blocks if not _NOTICE.match(clean(block[0]))]
    return _document(file, id, lang, title, blocks, titled, date, source)


def read_xml(file: SourceFile, id: str, lang: str, titled: bool | None) -> Document:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(file.data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise DataError(f"{file.place}:{error.lineno}: invalid XML ({error.msg})") from error
    for entity in root.iter(etree.Entity):
        raise DataError(f"{file.place}:{entity.sourceline}: the entity {entity.text} is not read")
    for element in root.iter():
        element.tag = etree.QName(element).localname.lower()
    if root.tag == "html":
        return read_html(file, id, lang, titled)
    title, date, source = (_take(root, names) for names in (_TITLES, _DATES, _SOURCES))
    etree.strip_elements(root, *_NOT_PROSE, with_tail=False)
    bodies = [e for e in root.iter(*_BODIES) if next(e.iterancestors(*_BODIES), None) is None]
    if next(root.iter(*_PARAGRAPHS), None) is None:
        blocks = [block for body in bodies or [root] for block in text_blocks(_content(body))]
    else:
        # Beside the paragraphs, only headings and the body's own text are prose.
        prose = {*_PARAGRAPHS, *_HEADINGS, *_BODIES}
        tops = [e for e in root.iter(*prose) if next(e.iterancestors(*prose), None) is None]
        blocks = [block for top in tops for block in _blocks(top, _HTML_BLOCKS | _PARAGRAPHS)]
    return _document(file, id, lang, title, blocks, titled, date, source)


def _document(
    file: SourceFile,
    id: str,
    lang: str,
    title: str | None,
    blocks: list[Block],
    titled: bool | None,
    date: str | None,
    source: str | None,
) -> Document:
    if title := clean(title or ""):
        repeat = next((i for i, block in enumerate(blocks[:5]) if clean(block[0]) == title), None)
        blocks = [(title, "headline"), *(b for i, b in enumerate(blocks) if i != repeat)]
    if day := parse_date(date, lang) if date else None:
        blocks = [b for i, b in enumerate(blocks) if i > 4 or not is_date_line(clean(b[0]))]
    return build_document(
        id, file.place, blocks, lang, titled=bool(title) or titled, date=day, source=source
    )


def _content(element: Element) -> str:
    return "".join(element.itertext())


def _size(element: Element) -> int:
    return len("".join(_content(element).split()))


def _first(page: Element, paths: tuple[str, ...]) -> str | None:
    return next((text for path in paths for x in page.xpath(path) if (text := clean(x))), None)


def _take(root: Element, names: tuple[str, ...]) -> str | None:
    """Remove a metadata element and give its text, or give the root's attribute of that name."""
    for name in names:
        for element in root.iterdescendants(name):
            inline = next(element.iterancestors(*_PARAGRAPHS), None) is not None
            if not inline and (name != "head" or len(element) == 0):
                text = clean(_content(element)) or next(iter(element.attrib.values()), None)
                element.clear(keep_tail=True)
                return text
    return next((value for key, value in root.attrib.items() if key.lower() in names), None)


def _drop_furniture(body: Element) -> None:
    etree.strip_elements(body, *_NOT_PROSE, with_tail=False)
    for extra in body.xpath(f".//sup[.//a] | {_TEASERS}"):
        extra.drop_tree()
    total = _size(body)
    for element in list(body.iterdescendants(etree.Element)):
        labels = " ".join(element.get(name, "") for name in ("class", "id", "role"))
        hidden = "hidden" in element.attrib or re.search(
            r"display: ?none", element.get("style", "")
        )
        in_prose = element.tag not in _HTML_BLOCKS and element.getparent().tag == "p"
        masthead = element.tag == "header" and not element.xpath("ancestor::article|ancestor::main")
        if hidden or masthead or (_FURNITURE.search(labels) and not in_prose):
            # A wrapper such as "page with-sidebar" holds the article itself.
            wrapper = 2 * _size(element) > total and (
                element.xpath(".//h1 | .//main") or not body.xpath(".//article | .//main")
            )
            if not wrapper:
                element.drop_tree()


def _blocks(root: Element, breaks: set[str]) -> list[Block]:
    """Runs of text between block elements, without those that are mostly links."""
    blocks: list[Block] = []
    for run in _runs(root, breaks | _HEADINGS):
        text = "".join(piece for piece, _ in run)
        linked = sum(len(piece.strip()) for piece, tags in run if "a" in tags)
        if text.strip() and "pre" in run[0][1]:
            blocks += text_blocks(text)
        elif text.strip() and linked < 0.8 * len(text.strip()):
            blocks.append((text, "heading" if _HEADINGS & run[0][1] else None))
    return blocks


def _runs(root: Element, breaks: set[str]) -> Iterator[list[tuple[str, set[str]]]]:
    """Pieces of text, each with the tags that enclose it."""
    run: list[tuple[str, set[str]]] = []
    open_tags: list[set[str]] = [set()]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in breaks or element is root:
            yield run
            run = []
        if event == "start":
            open_tags.append(open_tags[-1] | {element.tag})
        else:
            open_tags.pop()
        if piece := element.text if event == "start" else element.tail:
            run.append((piece, open_tags[-1]))
