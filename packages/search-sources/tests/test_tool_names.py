import pytest

from search_sources.capture import pages_of_call
from search_sources.settings import Settings

URL = "https://tides.example/guide"
HITS = {"results": [{"url": URL, "title": "Tides", "content": "Twice a day."}]}

SEARCHES = """
    mcp__google_custom_search__search mcp__my_tools__google_web_search mcp__reddit__get_hot_posts
    mcp__wikipedia__wiki_search mcp__deepwiki__read_wiki_contents mcp__my_search__web_search
    mcp__claude_code__WebSearch mcp__code_tools__web_search
    mcp__acme__scrape_serp mcp__acme__web_results mcp__search_engine__search
    web_search x_search grok_x_search brave_web_search linkup_search linkup_research_status
    search1api_news search1api_ask search1api_trending web_search_plus yandex_generative_search
    serpapi_shopping_search serpapi_maps_search serpapi_travel_explore_search mrscraper_web_search
    openalex_related openalex_get google_search internet_search search_web search_the_web
    search_engine WebSearch webSearchPrime bing_search ddg_search searxng_web_search
    mcp__work__tavily_search mcp__team_tools__tavily_search mcp__tavily__search mcp__exa__search
    mcp__exa__deep_search_exa mcp__exa__company_research_exa mcp__exa__people_search_exa
    mcp__exa__get_code_context_exa mcp__exa__deep_researcher_check mcp__b__brave_local_search
    mcp__b__brave_news_search mcp__b__brave_video_search mcp__jina__search_arxiv
    mcp__j__parallel_search_web mcp__j__search_ssrn mcp__perplexity__search
    mcp__p__perplexity_reason mcp__duckduckgo__search mcp__ddg_search__search
    mcp__kagi__kagi_search_fetch mcp__searxng__search mcp__serper__google_search mcp__google__search
    mcp__google_search__search mcp__g__search_google mcp__google_news__get_news
    mcp__google_scholar__search_papers mcp__google_maps__maps_search_places
    mcp__brightdata__search_engine mcp__bright_data__search_engine_batch mcp__you_com__you_search
    mcp__apify__apify_slash_rag_web_browser mcp__parallel__web_search_preview
    mcp__web_search__search mcp__web__search mcp__websearch__query mcp__open_websearch__search
    mcp__one_search__web_search mcp__wikipedia__search mcp__wiki__search_wikipedia
    mcp__arxiv__search_papers mcp__pubmed__search_articles mcp__semantic_scholar__search_papers
    mcp__semanticScholar__paper_relevance_search mcp__paper_search__search_biorxiv
    mcp__crossref__search_works mcp__hacker_news__search_stories mcp__hackernews__get_top_stories
    mcp__reddit__search_reddit mcp__youtube__search_videos mcp__stack_overflow__search_by_error
    mcp__mdn__search mcp__context7__query_docs mcp__microsoft_learn__microsoft_docs_search
    mcp__aws_documentation__search_documentation
    mcp__awslabs_aws_documentation_mcp_server__search_documentation mcp__deepwiki__ask_question
    mcp__cf__search_cloudflare_documentation mcp__huggingface__paper_search
    mcp__bocha__bocha_ai_search mcp__metaso__metaso_web_search mcp__zhipu__webSearchPrime
    mcp__baidu__search mcp__naver__search_blog mcp__gemini__googleSearch mcp__twitter__search_tweets
    mcp__local_searxng__search mcp__local__web_search mcp__docs__web_search_exa
    mcp__omnisearch__web_search mcp__pubmed__search_pubmed_key_words
    mcp__open_library__get_book_by_title connectors__tavily__search connectors__exa__web_search
    connectors__firecrawl__FIRECRAWL_SEARCH mcp__bravesearch__search mcp__googlesearch__search
    mcp__perplexityai__ask mcp__duck_duck_go__search mcp__you__you_search mcp__hn_algolia__search
    mcp__exa__github_search_exa mcp__hackernews__list_stories mcp__zenodo__search_records
    mcp__xai__live_search mcp__docs_rs__search
"""

FETCHES = """
    web_extract web_extract_plus linkup_fetch search1api_crawl serpapi_extract mrscraper_scrape_html
    mrscraper_fetch_rendered_html mrscraper_extract_page_by_prompt mrscraper_scrape_brand read_url
    fetch scrape fetch_url WebFetch url_reader read_webpage visit_webpage get_url_content
    mcp__fetch__fetch mcp__tools__fetch mcp__fetch__fetch_markdown mcp__fetcher__fetch_urls
    mcp__grok__post_fetch mcp__exa__crawling_exa mcp__j__parallel_read_url mcp__x__scrape
    mcp__duckduckgo__fetch_content mcp__searxng__web_url_read mcp__brightdata__scrape_as_markdown
    mcp__hyperbrowser__scrape_webpage mcp__crawl4ai__md mcp__zai__webReader
    mcp__kagi__kagi_summarizer mcp__markdownify__webpage_to_markdown
    mcp__youtube_transcript__get_transcript mcp__aws_docs__read_documentation
    mcp__microsoft_docs__microsoft_docs_fetch mcp__read_website_fast__read_website
    mcp__oxylabs__universal_scraper connectors__jina__read_url mcp__local__fetch
    mcp__markitdown__convert_to_markdown
"""

NEVER = """
    mcp__google_forms__search mcp__google__search_people google_search_spreadsheets
    mcp__yandex_wiki__search mcp__grok_chat__search mcp__reddit__get_saved_posts
    search_files session_search snow_search viking_search hicortex_search post_cortex_search
    index_search terminal execute_code read_file memory fact_store tool_search tool_describe
    delegate_task skill_view vision_analyze image_generate spotify_search search code_search
    browser_navigate browser_search browserpaw_fetch unbrowse_search unbrowse_fetch webhook_list
    mcp__playwright__browser_navigate mcp__puppeteer__puppeteer_navigate mcp__playwright__fetch_url
    mcp__chrome_devtools__navigate_page mcp__browserbase__web_search
    mcp__f__firecrawl_browser_execute mcp__brightdata__scraping_browser_navigate
    mcp__brave_browser__open_url mcp__acme__search mcp__acme__query mcp__acme__research
    mcp__acme__get_page mcp__webflow__search mcp__webex__search mcp__plumbing__search
    mcp__example__search mcp__hexagon__search mcp__notion__fetch mcp__notion__notion_search
    mcp__slack__search_messages mcp__slack__web_search mcp__confluence__fetch_url
    mcp__atlassian__fetch mcp__jira__search mcp__linear__search_issues mcp__google_drive__search
    mcp__gdrive__fetch mcp__google_docs__search mcp__google__search_drive_files
    mcp__google_workspace__search mcp__google__search_gmail_messages
    mcp__google_calendar__search_events mcp__google__search_events mcp__google_sheets__search
    mcp__google_chat__search mcp__google_search_console__search_analytics
    mcp__sharepoint_online__search mcp__quickbooks_online__search mcp__amazon_web_services__search
    mcp__whatsapp_web__search mcp__github__search_code mcp__github__search_repositories
    mcp__git__git_fetch mcp__gitlab__fetch mcp__obsidian__search mcp__team_wiki__fetch
    mcp__company_wiki__web_search mcp__intranet__fetch_url mcp__internal__web_search
    mcp__corp__fetch mcp__glean__search mcp__feishu__fetch_doc mcp__postgres__query
    mcp__qdrant__qdrant_find mcp__mem0__search_memories mcp__zendesk__fetch_ticket
    mcp__yandex_disk__search mcp__yandex_tracker__search mcp__baidu_netdisk__search
    mcp__naver_works__search mcp__opengrok__search mcp__stackoverflow_teams__search
    mcp__reddit__search_inbox mcp__s3__get_presigned_url mcp__bitly__create_short_url
    mcp__exa__search_memory mcp__grok__collections_search mcp__gemini__file_search
    mcp__tavily__tavily_map mcp__f__firecrawl_map mcp__f__firecrawl_search_feedback
    search1api_sitemap mrscraper_status mrscraper_get_screenshot mrscraper_get_results
    mrscraper_crawl_website_urls mcp__jina__search_images mcp__jina__capture_screenshot_url
    mcp__jina__sort_by_relevance mcp__jina__guess_datetime_url mcp__b__brave_image_search
    connectors__gmail__search connectors__google_drive__fetch connectors__googledrive__search
    connectors__slack__fetch_messages connectors__dropbox__fetch connectors__googledocs__search
    mcp__teamwiki__web_search mcp__dokuwiki__fetch mcp__fastmail__fetch mcp__rocketchat__fetch
    mcp__slackbot__fetch mcp__microsoft_graph__fetch mcp__google__fetch mcp__webdriver__get_url
    mcp__acme__get_current_url mcp__acme__web_fill_form mcp__acme__save_url mcp__brave__get_tabs
    mcp__reddit__post_comment mcp__baidu_pan__search mcp__solr__search_engine
    mcp__acme__fetch_invoice mcp__context7__resolve_library_id mcp__arxiv__list_papers
"""


def urls(name, args, **settings):
    return [page.url for page in pages_of_call(name, args, HITS, Settings(**settings)) or []]


@pytest.mark.parametrize("name", SEARCHES.split())
def test_a_public_search_counts(name):
    assert urls(name, {"query": "tides"}) == [URL]


@pytest.mark.parametrize("name", FETCHES.split())
def test_a_fetch_counts_as_read(name):
    (page,) = pages_of_call(name, {"url": URL}, HITS, Settings())
    assert (page.url, page.read) == (URL, True)


@pytest.mark.parametrize("name", NEVER.split())
def test_a_private_or_unknown_tool_never_counts(name):
    assert urls(name, {"query": "tides"}) == urls(name, {"url": URL}) == []


@pytest.mark.parametrize("name", ["mcp__acme__fetch", "fetch_orders", "mcp__shop__get_product_url"])
def test_a_vague_name_needs_an_address_among_its_arguments(name):
    assert urls(name, {"id": "doc-7"}) == []


@pytest.mark.parametrize("pattern", ["mcp__team_wiki__search", "mcp__team-wiki__*", "search"])
def test_a_user_can_include_a_tool(pattern):
    assert urls("mcp__team_wiki__search", {}, include_tools=[pattern]) == [URL]


def test_excluding_wins_over_including():
    assert urls("web_search", {}, include_tools=["*"], exclude_tools=["WEB_*"]) == []


@pytest.mark.parametrize("text", ["a, b", "[a, b]", '["a","b"]'])
def test_a_list_of_tools_may_be_one_string(text):
    assert Settings(include_tools=text).include_tools == ["a", "b"]


def test_settings_come_from_the_config_at_each_turn(host, configure):
    assert host.begin().search(URL).urls() == [URL]
    configure(exclude_tools=["web_search"])
    assert host.begin().search(URL).urls() == []


def test_a_wrong_setting_warns_and_recording_goes_on(host, configure, caplog):
    configure(max_turns="lots")
    assert host.begin().search(URL).urls() == [URL]
    assert "max_turns accepts" in caplog.text
