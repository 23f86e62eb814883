# yaml-language-server: $schema=../mcp.schema.json
name: devto
spec: devto.openapi.yaml
budget: 750
max_tools: 4

headers:
  # Without it DEV.to answers with version 0. The vendor's document never says so.
  Accept: application/vnd.forem.api-v1+json

tools:
  articles:
    description: Posts, drafts, comments
    actions:
      list_mine:
        operation: GET /api/articles/me/published
        everyday: true
        hint: newest first with page_views reactions tag_list
        paging: &pages { page: page, size: per_page, max: 1000 }
        columns: &own_article
          id: id
          title: title
          published: published
          url: url
          reactions: positive_reactions_count
          comments: comments_count
          page_views: page_views_count
      list_drafts:
        operation: GET /api/articles/me/unpublished
        everyday: true
        paging: *pages
        columns: { id: id, title: title, tags: tag_list }
      list_all_mine: { operation: GET /api/articles/me/all, paging: *pages, columns: *own_article }
      list_my_published: { operation: GET /api/articles/me, everyday: false, paging: *pages, columns: *own_article }
      list:
        operation: GET /api/articles
        everyday: [tag, username, top]
        hint: public, top=days
        # DEV.to obeys one filter and ignores the others, but for these pairs.
        refuse:
          - if: >-
              length([tag, tags || tags_exclude, username, state, top, collection_id][?@])
              > ((tag && top) || (username && state == 'all') ? `2` : `1`)
            message: >-
              DEV.to would ignore some of these filters. Only tag with top, tags with tags_exclude,
              and username with state=all combine. Give one, and narrow the rest with where.
        paging: *pages
        columns: &article
          id: id
          title: title
          author: user.username
          tags: tag_list
          reactions: positive_reactions_count
          comments: comments_count
          date: published_at[:10]
      latest: { operation: GET /api/articles/latest, paging: *pages, columns: *article }
      search: { operation: GET /api/articles/search, everyday: [q], paging: *pages, columns: *article }
      semantic_search: { operation: GET /api/articles/semantic_search }
      get:
        operation: GET /api/articles/{id}
        everyday: true
        columns: &whole_article
          id: id
          title: title
          author: user.username
          url: url
          tags: tags
          reactions: positive_reactions_count
          comments: comments_count
          date: published_at[:10]
          body_markdown: body_markdown
      get_by_slug: { operation: "GET /api/articles/{username}/{slug}", columns: *whole_article }
      # Fetched by id, a draft is a 404 and page views are missing. Only the author's own list has both.
      get_draft:
        description: Read one of your own articles, published or not
        everyday: true
        arguments: { id: integer }
        steps: &find_mine
          - &mine
            name: mine
            operation: GET /api/articles/me/all
            paging: *pages
            all_pages: true
            refuse:
              - &not_mine { if: "!(mine[?id == $.id])", message: "None of your articles has the id {id}." }
        result: &the_article mine[?id == $.id] | [0]
        columns: { id: id, title: title, published: published, tags: tag_list, body_markdown: body_markdown }
      stats:
        description: Get the page views, reactions and comments of one of your articles
        everyday: true
        arguments: { id: integer }
        steps: *find_mine
        result: *the_article
        columns: { <<: *own_article, published_at: published_at }
      create:
        everyday: [published, tags]
        arguments:
          title:
          body_markdown:
          <<: &optional_fields
            published?: { type: boolean, description: "True makes it public, false a draft. A new article is a draft." }
            tags?: string[]
            description?:
            series?:
            main_image?:
            canonical_url?:
            organization_id?:
        steps:
          - <<: *mine
            refuse:
              - if: mine[?lower(trim(title || '')) == lower(trim($.title))]
                message: >-
                  Not created: your article {mine[?lower(trim(title || '')) == lower(trim($.title))] | [0].id}
                  already has this title. Update that one, or choose another title.
              # Front matter wins over the fields beside it, and so could publish a draft.
              - if: >-
                  let $text = trim(body_markdown || '') in
                  let $head = starts_with($text, '---') ? lower(split($text, `"\n---"`)[0]) : '' in
                  let $keys = replace(replace(replace($head, ' ', ''), '"', ''), `"'"`, '') in
                  (contains($keys, `"\npublished:"`) && !contains($keys, join('', [`"\npublished:"`, to_string(published || `false`)])))
                  || (title && contains($keys, `"\ntitle:"`) && !contains($head, lower(title)))
                  || (tags != `null` && contains($keys, `"\ntags:"`)
                  && !contains(join('', [replace(replace(replace($keys, '[', ''), ']', ''), `"\r"`, ''), `"\n"`]),
                  join('', [`"\ntags:"`, lower(join(',', tags)), `"\n"`])))
                message: &front_matter >-
                  Not saved: the front matter of body_markdown would override published, title or tags.
                  Send body_markdown without those lines, or give the same values in both places.
        operation: POST /api/articles
        send: &article_body
          article: "`{}`"
          article.title: title
          article.body_markdown: body_markdown
          article.published: published
          article.tags: tags
          article.description: description
          article.series: series
          article.main_image: main_image
          article.canonical_url: canonical_url
          article.organization_id: organization_id
        columns: &saved { id: id, url: url }
      update:
        description: Edit, publish or unpublish one of your articles
        everyday: [title, body_markdown, published, tags]
        arguments:
          id:
          title?:
          body_markdown?:
          <<: *optional_fields
        steps:
          - <<: *mine
            refuse:
              - *not_mine
              # The front matter of the stored text counts too.
              - if: >-
                  let $text = trim(not_null(body_markdown, mine[?id == $.id] | [0].body_markdown) || '') in
                  let $head = starts_with($text, '---') ? lower(split($text, `"\n---"`)[0]) : '' in
                  let $keys = replace(replace(replace($head, ' ', ''), '"', ''), `"'"`, '') in
                  (contains($keys, `"\npublished:"`) && !contains($keys, join('', [`"\npublished:"`, to_string(not_null(published, mine[?id == $.id] | [0].published))])))
                  || (title && contains($keys, `"\ntitle:"`) && !contains($head, lower(title)))
                  || (tags != `null` && contains($keys, `"\ntags:"`)
                  && !contains(join('', [replace(replace(replace($keys, '[', ''), ']', ''), `"\r"`, ''), `"\n"`]),
                  join('', [`"\ntags:"`, lower(join(',', tags)), `"\n"`])))
                message: *front_matter
        operation: PUT /api/articles/{id}
        send:
          <<: *article_body
          # An update without tags erases them.
          article.tags: not_null(tags, mine[?id == $.id] | [0].tag_list)
        # No reply shows the series, the organization or the cover image as they were sent.
        record: >-
          mine[?id == $.id] | [0].{title: title, body_markdown: body_markdown, published: published,
          tags: tag_list, description: description, canonical_url: canonical_url}
        undo: restore
        columns: *saved
      comments:
        operation: GET /api/comments
        description: List the comments on an article
        everyday: true
        arguments: { id: { type: integer, description: The article's id. } }
        send: { a_id: id }
        paging: *pages
        columns: &comment
          id: id_code
          author: user.username
          date: created_at[:10]
          text: trim(replace(replace(body_html, '<p>', ''), '</p>', ' '))
          replies: children && length(children)
      get_comment:
        operation: GET /api/comments/{id}
        columns:
          <<: *comment
          replies: "children[].{id: id_code, author: user.username, text: body_html, replies: length(children)}"
      reading_list:
        operation: GET /api/readinglist
        paging: *pages
        columns: { id: article.id, title: article.title, author: article.user.username }
      react: { operation: POST /api/reactions, everyday: false, description: "Add a reaction (needs an admin's key)" }
      toggle_reaction:
        operation: POST /api/reactions/toggle
        description: Add a reaction or take it back (needs an admin's key)

  community:
    description: Users, organizations, tags, podcasts, site
    actions:
      me: { operation: GET /api/users/me }
      get_user:
        description: Get a user's profile
        everyday: true
        arguments: { username: { type: string, description: A username or a numeric id. } }
        # Names and ids have a route each.
        steps:
          - name: by_id
            if: to_string(to_number(username)) == username && to_number(username)
            operation: GET /api/users/{id}
            send: { id: to_number(username) }
        if: "!by_id"
        operation: GET /api/users/by_username
        send: { url: username }
        result: by_id || reply
      get_user_by_id: { operation: "GET /api/users/{id}" }
      avatar: { operation: "GET /api/profile_images/{username}" }
      followers:
        operation: GET /api/followers/users
        everyday: []
        paging: *pages
        columns: { user_id: user_id, username: username, name: name }
      follow: { operation: POST /api/follows }
      followed_tags: { operation: GET /api/follows/tags }
      tags: { operation: GET /api/tags, paging: *pages, columns: { name: name } }
      orgs: { operation: GET /api/organizations, columns: { id: id, slug: slug, name: name, tag_line: tag_line } }
      get_org: { operation: "GET /api/organizations/{username}" }
      get_org_by_id: { operation: "GET /api/organizations/{id}" }
      org_users:
        operation: GET /api/organizations/{organization_id_or_username}/users
        <<: &by_org
          arguments: { username: { description: The organization's username or id. } }
          send: { organization_id_or_username: username }
          paging: *pages
        columns: { id: id, username: username, name: name }
      org_articles:
        operation: GET /api/organizations/{organization_id_or_username}/articles
        <<: *by_org
        columns: *article
      update_org: { operation: "PUT /api/organizations/{id}" }
      delete_org: { operation: "DELETE /api/organizations/{id}" }
      podcasts: { operation: GET /api/podcast_episodes }
      episode_comments:
        description: List the comments on a podcast episode
        operation: GET /api/comments
        arguments: { id: { type: integer, description: The podcast episode's id. } }
        send: { p_id: id }
        paging: *pages
        columns: *comment
      videos: { operation: GET /api/videos }
      trends: { operation: GET /api/trends }
      get_trend: { operation: "GET /api/trends/{id_or_slug}" }
      trend_articles: { operation: "GET /api/trends/{trend_id_or_slug}/articles", columns: *article }
      concepts: { operation: GET /api/concepts }
      search_concepts: { operation: GET /api/concepts/search }
      get_concept: { operation: "GET /api/concepts/{id}" }
      update_concept: { operation: "PATCH /api/concepts/{id}" }
      concept_articles: { operation: "GET /api/concepts/{id}/articles", columns: *article }
      transcripts: { operation: GET /api/agent_sessions }
      get_transcript: { operation: "GET /api/agent_sessions/{id}" }
      add_transcript: { operation: POST /api/agent_sessions }
      pages: { operation: GET /api/pages }
      get_page: { operation: "GET /api/pages/{id}" }
      instance: { operation: GET /api/instance }
      subforems: { operation: GET /api/subforems }

  analytics:
    description: Your views and readers
    actions:
      totals: { operation: GET /api/analytics/totals, everyday: [] }
      history:
        operation: GET /api/analytics/historical
        everyday: []
        <<: &by_day
          list: "items(@)[*].merge(@[1], {day: @[0]})"
          columns:
            {
              day: day,
              views: page_views.total,
              reactions: reactions.total,
              comments: comments.total,
              follows: follows.total,
            }
      past_day: { operation: GET /api/analytics/past_day, <<: *by_day }
      referrers: { operation: GET /api/analytics/referrers, everyday: [] }
      top_readers: { operation: GET /api/analytics/top_contributors }
      follower_engagement: { operation: GET /api/analytics/follower_engagement }
      dashboard: { operation: GET /api/analytics/dashboard }
      heatmap: { operation: GET /api/analytics/heatmap }

mock:
  collections:
    articles:
      like: GET /api/articles/me/all
      defaults:
        type_of: article
        published: false
        tags: []
        username: quietfox
        organization: null
        flare_tag: null
        collection_id: null
        crossposted_at: null
        user: { name: Quiet Fox, username: quietfox, user_id: 48213, twitter_username: null, github_username: quietfox }
      records:
        - { title: Notes on streaming JSON, tags: [json, node] }
        - { title: What a flaky test taught me, tags: [testing] }
        - { title: A year of small releases, tags: [career] }
        - { title: Reading query plans without fear, tags: [sql, postgres] }
        - { published: true, title: Counting tokens before they count you, tags: [ai, mcp, performance] }
        - { published: true, title: "Paging, done right", tags: [api, webdev] }
        - { published: true, title: Five TypeScript types I use every day, tags: [typescript, beginners] }
        - { published: true, title: Why our build got ten times faster, tags: [devops, performance] }
        - { published: true, title: A gentle introduction to OAuth, tags: [security, api, beginners] }
        - { published: true, title: Retries that do no harm, tags: [api, architecture] }
        - { published: true, title: The case for boring databases, tags: [postgres, architecture] }
        - { published: true, title: Writing error messages people can act on, tags: [ux, writing] }
        - { published: true, title: CSS grid in ten examples, tags: [css, webdev, tutorial] }
        - { published: true, title: How I review a pull request, tags: [git, career] }
        - { published: true, title: Property tests for sceptics, tags: [testing, typescript] }
        - { published: true, title: Shrinking a Docker image to 40 MB, tags: [docker, devops] }
        - { published: true, title: Time zones will find you, tags: [javascript, webdev] }
        - { published: true, title: Building a search box in an afternoon, tags: [javascript, tutorial] }
        - { published: true, title: What I learned maintaining a small library, tags: [opensource] }
        - { published: true, title: Profiling Node without guesswork, tags: [node, performance] }
        - { published: true, title: Feature flags and their afterlife, tags: [architecture, devops] }
        - { published: true, title: Git bisect saved my weekend, tags: [git, debugging] }
        - { published: true, title: Forms that work with a keyboard, tags: [a11y, webdev] }
        - { published: true, title: Rust for people who write Python, tags: [rust, python, beginners] }
        - { published: true, title: Logs are a user interface, tags: [devops, ux] }
        - { published: true, title: One queue is usually enough, tags: [architecture] }
        - { published: true, title: Migrating a table with no downtime, tags: [sql, postgres] }
        - { published: true, title: My terminal setup this year, tags: [productivity, cli] }
        - { published: true, title: Caching is a promise you must keep, tags: [performance, api] }
        - { published: true, title: Regular expressions I can still read, tags: [javascript, tutorial] }
        - { published: true, title: Designing a command line that explains itself, tags: [cli, ux] }
        - { published: true, title: Webhooks from the receiving end, tags: [api, security] }
        - { published: true, title: Deleting code is a feature, tags: [refactoring] }
        - { published: true, title: A first look at WebAssembly, tags: [webassembly, webdev] }
        - { published: true, title: Hello from a new blog, tags: [writing, career] }
      computed:
        id: "`2914000` + index * `1373`"
        slug: "join('-', [lower(replace(replace(title, ',', ''), ' ', '-')), to_string(index + `100`)])"
        path: "join('/', ['', username, slug])"
        url: "join('', ['https://example.com', path])"
        canonical_url: "starts_with(canonical_url || '', 'https://example.com/articles/') ? url : canonical_url || url"
        cover_image: main_image
        tag_list: tags
        published_at: "published ? published_at || now : `null`"
        published_timestamp: published_at
        readable_publish_date: "published_at && published_at[5:10]"
        comments_count: "index < `31` ? index % `4` : `0`"
        page_views_count: "index < `31` ? page_views_count : `0`"
        positive_reactions_count: "floor(page_views_count / `43`)"
        public_reactions_count: positive_reactions_count
        body_html: >-
          join('', split(body_markdown || '', `"\n\n"`)[*].[
            starts_with(@, '## ') ? ['<h2>', @[3:], '</h2>'] : ['<p>', @, '</p>']][][])
        reading_time_minutes: "ceil(length(body_markdown || '') / `1100`)"
    comments:
      count: 45
      records:
        - body_html: <p>This matches what we saw in production. Did you measure the cold start too?</p>
          children:
            [
              {
                body_html: "<p>Only roughly. It is on the list for a follow-up.</p>",
                user: { name: Quiet Fox, username: quietfox },
                children: [],
              },
            ]
        - { body_html: "<p>Clear and short. The second example made it click for me.</p>", children: [] }
        - body_html: <p>How does this hold up once several teams share the code?</p>
          children:
            - body_html: <p>We have three teams on it, and the checklist did most of the work.</p>
              children: [{ body_html: "<p>Good to know, thanks.</p>", children: [] }]
        - { body_html: "<p>Small typo in the last section, but otherwise a great read.</p>", children: [] }
      computed:
        # Of every four articles, the first has no comment, the next one, then two, then three.
        a_id: "let $at = index % `6` in `2914000` + (floor(index / `6`) * `4` + ($at < `1` ? `1` : $at < `3` ? `2` : `3`)) * `1373`"
        user: "let $name = join('', ['reader', to_string(index % `7` + `1`)]) in {name: $name, username: $name}"
        id_code: "join('', ['2k', to_string(index + `100`)])"
  operations:
    GET /api/articles: &published { collection: articles, where: record.published }
    GET /api/articles/latest: *published
    GET /api/articles/search: *published
    GET /api/articles/semantic_search: *published
    GET /api/organizations/{organization_id_or_username}/articles: *published
    GET /api/trends/{trend_id_or_slug}/articles: *published
    GET /api/concepts/{id}/articles: *published
    GET /api/articles/me: &mine
      collection: articles
      where: record.published
      also: &own [published, page_views_count, comments_count, body_markdown]
    GET /api/articles/me/published: *mine
    GET /api/articles/me/unpublished: { collection: articles, where: "!(record.published)", also: *own }
    GET /api/articles/me/all: { collection: articles, also: *own }
    GET /api/articles/{id}: { collection: articles, where: record.published && record.id == to_number(path.id) }
    GET /api/articles/{username}/{slug}:
      collection: articles
      where: record.published && record.username == path.username && record.slug == path.slug
    POST /api/articles:
      collection: articles
      create: "merge({title: 'Untitled', body_markdown: ''}, body.article)"
    PUT /api/articles/{id}:
      collection: articles
      where: record.id == to_number(path.id)
      change: "merge({tags: `[]`}, body.article)"
    GET /api/users/by_username: { reply: "{username: query.url}" }
    GET /api/comments: { collection: comments, also: &thread [body_html, user, children] }
    GET /api/comments/{id}: { collection: comments, where: record.id_code == to_string(path.id), also: *thread }
    GET /api/users/me:
      reply: "{id: `48213`, name: 'Quiet Fox', username: 'quietfox', email: 'quietfox@example.com', github_username: 'quietfox', twitter_username: `null`}"
    GET /api/analytics/totals:
      collection: articles
      where: record.published && (!(query.article_id) || record.id == to_number(query.article_id))
      reply: >-
        let $likes = sum(records[].positive_reactions_count) in {
          page_views: {total: sum(records[].page_views_count)},
          comments: {total: sum(records[].comments_count)},
          reactions: {total: $likes, like: $likes, unique_reactors: $likes,
            unicorn: `0`, exploding_head: `0`, raised_hands: `0`, fire: `0`, readinglist: `0`}}
