"""The words by which a tool's name is judged. Two neighbouring words also count as one."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Services that search or fetch the public web, or a public reference.
PUBLIC_SERVICES = _set("""
    tavily exa firecrawl brave perplexity pplx jina linkup search1api serpapi serper serply
    searchapi mrscraper markdownnew grok kagi duckduckgo ddg ddgs searx searxng mojeek qwant ecosia
    startpage marginalia youcom valyu felo bocha metaso sogou baidu yandex naver bing
    brightdata oxylabs scrapingbee scraperapi scrapfly scrapeless scrapegraph scrapling zenrows
    decodo olostep crawl4ai crawlbase diffbot supadata omnisearch gptresearcher
    wikipedia wikidata wikimedia wiktionary wikivoyage britannica baike wayback archiveorg
    arxiv biorxiv medrxiv alphaxiv pubmed europepmc ncbi openalex crossref semanticscholar scholar
    ssrn dblp openreview unpaywall clinicaltrials papersearch openlibrary gutenberg courtlistener
    edgar hackernews hn stackoverflow stackexchange newsapi gnews gdelt nytimes
    mdn context7 deepwiki devdocs readthedocs microsoftlearn mslearn microsoftdocs awsdocs
    awsdocumentation awsknowledge cloudflaredocs cloudflaredocumentation pypi npm reddit
    duckduck ydc youdotcom yousearch youcontents parallelsearch langsearch whoogle yacy valueserp
    zenserp serpstack scrapingant scrapingdog newsdata scite openaire doaj inspirehep chemrxiv
    pubchem zenodo uspto docsrs cratesio lobsters
""")

# These also hold a user's own things, so only their searches and readers count.
PUBLIC_WHEN_SEARCHED = _set("""
    gemini youtube twitter tweets bluesky zhihu bilibili weibo huggingface xai yahoo bsky mastodon
    xiaohongshu producthunt devto imdb tmdb yelp tripadvisor
""")

# Most of Google's tools reach a user's account, so its searches may say nothing but these.
PUBLIC_AT_GOOGLE = _set("""
    google search web news maps places nearby custom cse pse shopping patents books trends videos
    flights jobs serp grounding grounded gemini ai mode api mcp server tool get query results
    googlesearch scrape url
""")

SEARCHING = _set("search searches serp similar related query news trending lookup grounding")
ANSWERING = _set("ask research researcher reason answer chat summarizer summarize report fastgpt")
READING = _set("""
    fetch fetcher scrape scraper extract read reader crawl crawler crawling contents convert visit
    download fulltext transcript markdownify article
""")
CRAWLING = _set("crawl crawler")

# What an unknown tool must say to count.
WEB = _set("""
    web websearch internet searchonline onlinesearch searchengine serp
    webpage webpages website websites
""")
SCRAPING = _set("scrape scraper scraping crawl crawler webfetch webreader webscrape webscraper")
ADDRESSING = _set("url urls fetch fetcher urlfetch fetchurl readurl markitdown trafilatura")

# Private stores and driven browsers, whichever service they belong to.
NEVER = _set("""
    memory memories vector vectors embedding embeddings mail email emails gmail inbox dm dms
    session sessions ticket tickets database db sql filesystem drive gdrive workspace calendar
    contacts bookmarks private internal intranet
    playwright puppeteer selenium stagehand devtools camofox webdriver automation
""")

# In a tool's own name, these say that it does something other than find or read pages.
OTHER_JOBS = _set("""
    my saved click navigate interact create update delete remove send upload write edit add set
    insert submit publish reply deploy cancel stop start login auth oauth token account usage
    credits balance billing config settings feedback health primer map sitemap screenshot image
    images shorten shortener monitor deduplicate rerank byrelevance guess expand presigned signed
    encode decode validate save ingest scan register install translate classify postcomment
    libraryid tab tabs fill type goto currenturl shareurl
""")

# Private stores. A public service in the tool's own name outweighs them.
PRIVATE = _set("""
    file files fs local index code codebase repo repos git kb knowledge knowledgebase rag corpus
    notes note vault message messages channel channels history team corp corporate company
    enterprise employee hr crm issue issues doc docs document documents sheet sheets slides photos
    keep tasks chat cloud storage bucket logs admin console analytics ads
    slack discord teams telegram whatsapp signal imessage mattermost zulip matrix feishu lark
    dingtalk wecom wechat yuque notion confluence atlassian jira linear asana trello clickup monday
    basecamp todoist airtable coda outline obsidian logseq roam evernote onenote joplin bookstack
    readwise raindrop zotero paperless sharepoint onedrive outlook m365 ms365 office365 dropbox box
    nextcloud glean guru onyx salesforce hubspot zendesk intercom freshdesk servicenow stripe
    github gitlab gitea bitbucket sourcegraph sentry datadog grafana splunk figma canva miro zoom
    vercel supabase postgres mysql sqlite mongodb redis snowflake bigquery elasticsearch opensearch
    meilisearch typesense algolia qdrant pinecone chroma weaviate milvus mem0 honcho viking
    disk netdisk tracker naverworks collections events webservices googledrive googledocs
    hicortex cortex snow s3 chrome firefox safari solr webui webmaster metrika baidupan prometheus
    handbook invoice customer attachment meeting conversation pullrequest secret imap webex msteams
    docmost slab quip nuclino tettra slite affine siyuan anytype egnyte seafile owncloud icloud
    youtrack redmine devops smartsheet workday msgraph microsoftgraph microsoft365 gsuite gsheets
    gdocs granola fireflies karakeep linkding
""")
PRIVATE_PART = re.compile("wiki|slack|notion|confluence|(?:mail|drive|chat)$")

# Private words that a public service also uses for its own public tools.
ALSO_PUBLIC = _set("local code doc docs document documents knowledge company events github algolia")
PUBLIC_WIKIS = _set("wikipedia wikidata wikimedia wikivoyage deepwiki")
