openapi: 3.0.3
info:
  title: DEV.to API
  version: 1.0.0
  description: |
    The part of Forem's API, version 1, that is meant for readers and authors on DEV.to.
    This is an unofficial description, drawn from Forem's own document, its source code
    and recorded replies. It has not been checked against the live service.

    Select version 1 with `Accept: application/vnd.forem.api-v1+json`, and send a real
    `User-Agent`: some library defaults get a 403. Lists are bare arrays with no total and
    no next link. Each key and each IP address may make 3 reads a second, 30 a minute, and
    1 write a second; past that the reply is a 429 with `Retry-After`.
servers:
  - url: https://dev.to
security:
  - api-key: []
tags:
  - { name: articles, description: "Read, search, write and publish posts." }
  - { name: comments, description: Discussion threads. }
  - { name: users, description: Profiles and avatars. }
  - { name: organizations, description: "Team accounts, their members and their posts." }
  - { name: tags, description: Topics that authors put on posts. }
  - { name: reactions, description: Likes and other emoji. }
  - { name: follows, description: Who follows you and what you follow. }
  - { name: readinglist, description: Posts you saved. }
  - { name: analytics, description: How your posts perform. }
  - { name: podcasts, description: Podcast episodes. }
  - { name: videos, description: Posts that carry a video. }
  - { name: trends, description: Themes that many recent posts share. }
  - { name: concepts, description: Topics assigned to posts by meaning. }
  - { name: agent_sessions, description: Uploaded transcripts of coding agents. }
  - { name: pages, description: The site's standalone pages. }
  - { name: instance, description: The site and its sub-communities. }

paths:
  /api/articles:
    get:
      operationId: getArticles
      tags: [articles]
      summary: Browse published articles
      description: With no filter, featured articles come back, the most popular first. Filters do not combine, except `tag` with `top`, `tags` with `tags_exclude`, and `username` with `state=all`.
      security: []
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
        - { name: tag, in: query, description: Keep articles with this tag., schema: { type: string } }
        - name: tags
          in: query
          description: Comma-separated tags; an article needs at least one.
          schema: { type: string }
        - name: tags_exclude
          in: query
          description: Comma-separated tags; an article may have none.
          schema: { type: string }
        - name: username
          in: query
          description: Keep one author's or organization's articles.
          schema: { type: string }
        - name: state
          in: query
          description: "New or climbing articles. `all` goes with `username` and lifts the page size to 1,000."
          schema: { type: string, enum: [fresh, rising, all] }
        - name: top
          in: query
          description: Rank the best of this many past days.
          schema: { type: integer, minimum: 1 }
        - { name: collection_id, in: query, description: Keep the parts of one series., schema: { type: integer } }
      responses:
        "200": { $ref: "#/components/responses/Articles" }
    post:
      operationId: createArticle
      tags: [articles]
      summary: Create an article
      description: It stays a draft unless `published` is true.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ArticleInput" } } }
      responses:
        "201": { $ref: "#/components/responses/Article" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/Unprocessable" }
  /api/articles/search:
    get:
      operationId: searchArticles
      tags: [articles]
      summary: Search articles by keyword
      security: []
      parameters:
        - { name: q, in: query, description: "Words to find in the title, tags or text.", schema: { type: string } }
        - { name: top, in: query, description: Look back only this many days., schema: { type: integer, minimum: 1 } }
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
      responses:
        "200": { $ref: "#/components/responses/Articles" }
  /api/articles/semantic_search:
    get:
      operationId: semanticSearchArticles
      tags: [articles]
      summary: Search articles by meaning
      parameters:
        - $ref: "#/components/parameters/SemanticQuery"
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/SemanticPerPage"
        - $ref: "#/components/parameters/Threshold"
      responses:
        "200":
          description: Matches, the closest first.
          content:
            { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/ArticleMatch" } } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/articles/latest:
    get:
      operationId: getLatestArticles
      tags: [articles]
      summary: List the newest articles
      security: []
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
      responses:
        "200": { $ref: "#/components/responses/Articles" }
  /api/articles/me:
    get:
      operationId: getUserArticles
      tags: [articles]
      summary: List your articles (published ones only)
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
      responses:
        "200": { $ref: "#/components/responses/OwnArticles" }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/articles/me/published:
    get:
      operationId: getUserPublishedArticles
      tags: [articles]
      summary: List your published articles
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
      responses:
        "200": { $ref: "#/components/responses/OwnArticles" }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/articles/me/unpublished:
    get:
      operationId: getUserUnpublishedArticles
      tags: [articles]
      summary: List your drafts
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
      responses:
        "200": { $ref: "#/components/responses/OwnArticles" }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/articles/me/all:
    get:
      operationId: getUserAllArticles
      tags: [articles]
      summary: List your drafts and published articles
      description: Drafts come first.
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
      responses:
        "200": { $ref: "#/components/responses/OwnArticles" }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/articles/{id}:
    get:
      operationId: getArticleById
      tags: [articles]
      summary: Get a published article
      description: A draft gives 404 and page views are absent. `/api/articles/me/all` has both.
      security: []
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200": { $ref: "#/components/responses/Article" }
        "404": { $ref: "#/components/responses/NotFound" }
    put:
      operationId: updateArticle
      tags: [articles]
      summary: Edit one of your articles
      description: Fields that are left out keep their values.
      parameters:
        - $ref: "#/components/parameters/Id"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ArticleInput" } } }
      responses:
        "200": { $ref: "#/components/responses/Article" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/Unprocessable" }
  /api/articles/{username}/{slug}:
    get:
      operationId: getArticleByPath
      tags: [articles]
      summary: Get a published article by the two parts of its URL
      security: []
      parameters:
        - $ref: "#/components/parameters/Username"
        - { name: slug, in: path, required: true, schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Article" }
        "404": { $ref: "#/components/responses/NotFound" }

  /api/comments:
    get:
      operationId: getCommentsByArticleId
      tags: [comments]
      summary: List the comments on an article or episode
      description: Give either `a_id` or `p_id`. Paging counts top-level comments only.
      security: []
      parameters:
        - { name: a_id, in: query, description: Article id., schema: { type: string } }
        - { name: p_id, in: query, description: Podcast episode id., schema: { type: string } }
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
      responses:
        "200":
          description: Top-level comments with their replies.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Comment" } } } }
        "404": { $ref: "#/components/responses/NotFound" }
  /api/comments/{id}:
    get:
      operationId: getCommentById
      tags: [comments]
      summary: Get a comment with its replies
      security: []
      parameters:
        - { name: id, in: path, required: true, description: The comment's `id_code`., schema: { type: string } }
      responses:
        "200":
          description: The thread from this comment down.
          content: { application/json: { schema: { $ref: "#/components/schemas/Comment" } } }
        "404": { $ref: "#/components/responses/NotFound" }

  /api/users/me:
    get:
      operationId: getUserMe
      tags: [users]
      summary: Get your own profile
      responses:
        "200":
          description: The owner of the API key.
          content: { application/json: { schema: { $ref: "#/components/schemas/OwnProfile" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/users/by_username:
    get:
      operationId: getUserByUsername
      tags: [users]
      summary: Get a user's profile by name
      security: []
      parameters:
        - { name: url, in: query, required: true, description: The username., schema: { type: string } }
      responses:
        "200":
          description: The profile.
          content: { application/json: { schema: { $ref: "#/components/schemas/Profile" } } }
        "404": { $ref: "#/components/responses/NotFound" }
  /api/users/{id}:
    get:
      operationId: getUser
      tags: [users]
      summary: Get a user's profile
      security: []
      parameters:
        - { name: id, in: path, required: true, schema: { type: integer } }
      responses:
        "200":
          description: The profile.
          content: { application/json: { schema: { $ref: "#/components/schemas/Profile" } } }
        "404": { $ref: "#/components/responses/NotFound" }
  /api/profile_images/{username}:
    get:
      operationId: getProfileImage
      tags: [users]
      summary: Get the avatar of a user or organization
      security: []
      parameters:
        - $ref: "#/components/parameters/Username"
      responses:
        "200":
          description: The avatar in two sizes.
          content: { application/json: { schema: { $ref: "#/components/schemas/ProfileImage" } } }
        "404": { $ref: "#/components/responses/NotFound" }

  /api/organizations:
    get:
      operationId: getOrganizations
      tags: [organizations]
      summary: List organizations
      security: []
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage10"
      responses:
        "200":
          description: One page of organizations.
          content:
            {
              application/json:
                { schema: { type: array, items: { $ref: "#/components/schemas/OrganizationSummary" } } },
            }
  /api/organizations/{username}:
    get:
      operationId: getOrganization
      tags: [organizations]
      summary: Get an organization by username
      security: []
      parameters:
        - $ref: "#/components/parameters/Username"
      responses:
        "200":
          description: The organization.
          content: { application/json: { schema: { $ref: "#/components/schemas/Organization" } } }
        "404": { $ref: "#/components/responses/NotFound" }
  /api/organizations/{id}:
    get:
      operationId: getOrganizationById
      tags: [organizations]
      summary: Get an organization by id
      security: []
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200":
          description: The organization.
          content: { application/json: { schema: { $ref: "#/components/schemas/Organization" } } }
        "404": { $ref: "#/components/responses/NotFound" }
    put:
      operationId: updateOrganization
      tags: [organizations]
      summary: Edit an organization that you manage
      parameters:
        - $ref: "#/components/parameters/Id"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/OrganizationInput" } } }
      responses:
        "200":
          description: The organization as saved.
          content: { application/json: { schema: { $ref: "#/components/schemas/OrganizationSummary" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/Unprocessable" }
    delete:
      operationId: deleteOrganization
      tags: [organizations]
      summary: Delete an organization that you manage
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200":
          description: The deletion was accepted.
          content: { application/json: { schema: { $ref: "#/components/schemas/Message" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/organizations/{organization_id_or_username}/users:
    get:
      operationId: getOrgUsers
      tags: [organizations]
      summary: List an organization's members
      security: []
      parameters:
        - $ref: "#/components/parameters/OrganizationKey"
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
      responses:
        "200":
          description: One page of members.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/User" } } } }
        "404": { $ref: "#/components/responses/NotFound" }
  /api/organizations/{organization_id_or_username}/articles:
    get:
      operationId: getOrgArticles
      tags: [organizations]
      summary: List an organization's articles
      security: []
      parameters:
        - $ref: "#/components/parameters/OrganizationKey"
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
      responses:
        "200": { $ref: "#/components/responses/Articles" }
        "404": { $ref: "#/components/responses/NotFound" }

  /api/tags:
    get:
      operationId: getTags
      tags: [tags]
      summary: List tags by popularity
      security: []
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage10"
      responses:
        "200":
          description: One page of tags.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Tag" } } } }

  /api/reactions:
    post:
      operationId: createReaction
      tags: [reactions]
      summary: Add a reaction
      description: Repeating the call changes nothing. Forem's source asks for an admin's key here, though its document does not, so expect a 401 without one.
      parameters:
        - $ref: "#/components/parameters/ReactionCategory"
        - $ref: "#/components/parameters/ReactableId"
        - $ref: "#/components/parameters/ReactableType"
      responses:
        "200":
          {
            description: The reaction was already there.,
            content: { application/json: { schema: { $ref: "#/components/schemas/Reaction" } } },
          }
        "201":
          {
            description: The new reaction.,
            content: { application/json: { schema: { $ref: "#/components/schemas/Reaction" } } },
          }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/reactions/toggle:
    post:
      operationId: toggleReaction
      tags: [reactions]
      summary: Add a reaction, or take it back if it is there
      description: Forem's source asks for an admin's key here, though its document does not, so expect a 401 without one.
      parameters:
        - $ref: "#/components/parameters/ReactionCategory"
        - $ref: "#/components/parameters/ReactableId"
        - $ref: "#/components/parameters/ReactableType"
      responses:
        "200":
          description: What was done.
          content: { application/json: { schema: { $ref: "#/components/schemas/Reaction" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }

  /api/follows:
    post:
      operationId: createFollows
      tags: [follows]
      summary: Follow users and organizations
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                user_ids: { type: array, items: { type: integer } }
                organization_ids: { type: array, items: { type: integer } }
      responses:
        "200":
          description: The follows were accepted.
          content: { application/json: { schema: { $ref: "#/components/schemas/FollowOutcome" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/follows/tags:
    get:
      operationId: getFollowedTags
      tags: [follows]
      summary: List the tags you follow
      responses:
        "200":
          description: Every tag you follow.
          content:
            { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/FollowedTag" } } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/followers/users:
    get:
      operationId: getFollowers
      tags: [follows]
      summary: List your followers
      parameters:
        - $ref: "#/components/parameters/Page"
        - { name: per_page, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 80 } }
        - name: sort
          in: query
          description: "`created_at` puts the oldest follow first, `-created_at` the newest."
          schema: { type: string }
      responses:
        "200":
          description: One page of followers.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Follower" } } } }
        "401": { $ref: "#/components/responses/Unauthorized" }

  /api/readinglist:
    get:
      operationId: getReadinglist
      tags: [readinglist]
      summary: List the articles you saved
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
      responses:
        "200":
          description: One page of entries, each wrapping its article.
          content:
            { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/ReadingListEntry" } } } }
        "401": { $ref: "#/components/responses/Unauthorized" }

  /api/analytics/totals:
    get:
      operationId: getAnalyticsTotals
      tags: [analytics]
      summary: Get all-time views, reactions, comments and follows
      parameters:
        - $ref: "#/components/parameters/ArticleScope"
        - $ref: "#/components/parameters/OrganizationScope"
      responses:
        "200":
          description: The totals.
          content: { application/json: { schema: { $ref: "#/components/schemas/Stats" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/analytics/historical:
    get:
      operationId: getAnalyticsHistorical
      tags: [analytics]
      summary: Get statistics day by day
      description: Days more than 180 back are merged into weeks.
      parameters:
        - { name: start, in: query, required: true, description: First day., schema: { type: string, format: date } }
        - $ref: "#/components/parameters/End"
        - $ref: "#/components/parameters/ArticleScope"
        - $ref: "#/components/parameters/OrganizationScope"
      responses:
        "200":
          description: Statistics for each day of the range.
          content: { application/json: { schema: { $ref: "#/components/schemas/StatsByDay" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/Unprocessable" }
  /api/analytics/past_day:
    get:
      operationId: getAnalyticsPastDay
      tags: [analytics]
      summary: Get statistics for yesterday and today
      parameters:
        - $ref: "#/components/parameters/ArticleScope"
        - $ref: "#/components/parameters/OrganizationScope"
      responses:
        "200":
          description: Statistics for the two days.
          content: { application/json: { schema: { $ref: "#/components/schemas/StatsByDay" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/analytics/referrers:
    get:
      operationId: getAnalyticsReferrers
      tags: [analytics]
      summary: See which sites send you readers
      parameters:
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/End"
        - $ref: "#/components/parameters/ArticleScope"
        - $ref: "#/components/parameters/OrganizationScope"
      responses:
        "200":
          description: The top 20 domains.
          content: { application/json: { schema: { $ref: "#/components/schemas/Referrers" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/analytics/top_contributors:
    get:
      operationId: getAnalyticsTopContributors
      tags: [analytics]
      summary: See who reacts to and comments on your articles most
      parameters:
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/End"
        - $ref: "#/components/parameters/ArticleScope"
        - $ref: "#/components/parameters/OrganizationScope"
      responses:
        "200":
          description: The top 20 readers.
          content:
            { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Contributor" } } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/analytics/follower_engagement:
    get:
      operationId: getAnalyticsFollowerEngagement
      tags: [analytics]
      summary: See how many of your followers react or comment
      parameters:
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/End"
      responses:
        "200":
          description: The counts and their ratio.
          content: { application/json: { schema: { $ref: "#/components/schemas/FollowerEngagement" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/analytics/dashboard:
    get:
      operationId: getAnalyticsDashboard
      tags: [analytics]
      summary: Get totals, history, referrers and engagement at once
      parameters:
        - $ref: "#/components/parameters/Start"
        - $ref: "#/components/parameters/End"
        - $ref: "#/components/parameters/ArticleScope"
        - $ref: "#/components/parameters/OrganizationScope"
      responses:
        "200":
          description: Every panel of the dashboard.
          content: { application/json: { schema: { $ref: "#/components/schemas/Dashboard" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/analytics/heatmap:
    get:
      operationId: getAnalyticsHeatmap
      tags: [analytics]
      summary: Count your own posts, comments and reactions for each day of a year
      parameters:
        - $ref: "#/components/parameters/End"
      responses:
        "200":
          description: The 365 days up to the end date.
          content: { application/json: { schema: { $ref: "#/components/schemas/Heatmap" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }

  /api/podcast_episodes:
    get:
      operationId: getPodcastEpisodes
      tags: [podcasts]
      summary: List podcast episodes, newest first
      security: []
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage30"
        - { name: username, in: query, description: Keep the podcast with this slug., schema: { type: string } }
      responses:
        "200":
          description: One page of episodes.
          content:
            { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/PodcastEpisode" } } } }
        "404": { $ref: "#/components/responses/NotFound" }

  /api/videos:
    get:
      operationId: videos
      tags: [videos]
      summary: List video posts by popularity
      security: []
      parameters:
        - $ref: "#/components/parameters/Page"
        - { name: per_page, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 24 } }
      responses:
        "200":
          description: One page of video posts.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Video" } } } }

  /api/trends:
    get:
      operationId: getTrends
      tags: [trends]
      summary: List current trends
      security: []
      parameters:
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage10"
      responses:
        "200":
          description: One page of trends.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Trend" } } } }
  /api/trends/{id_or_slug}:
    get:
      operationId: getTrend
      tags: [trends]
      summary: Get a trend
      security: []
      parameters:
        - { name: id_or_slug, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The trend.
          content: { application/json: { schema: { $ref: "#/components/schemas/Trend" } } }
        "404": { $ref: "#/components/responses/NotFound" }
  /api/trends/{trend_id_or_slug}/articles:
    get:
      operationId: getTrendArticles
      tags: [trends]
      summary: List a trend's articles, the most relevant first
      security: []
      parameters:
        - { name: trend_id_or_slug, in: path, required: true, schema: { type: string } }
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage10"
      responses:
        "200": { $ref: "#/components/responses/Articles" }
        "404": { $ref: "#/components/responses/NotFound" }

  /api/concepts:
    get:
      operationId: getConcepts
      tags: [concepts]
      summary: List the concepts you have access to
      parameters:
        - $ref: "#/components/parameters/Page"
        - { name: per_page, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 50 } }
        - $ref: "#/components/parameters/MetricDays"
      responses:
        "200":
          description: One page of concepts.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Concept" } } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/concepts/search:
    get:
      operationId: searchConcepts
      tags: [concepts]
      summary: Search concepts by meaning
      parameters:
        - $ref: "#/components/parameters/SemanticQuery"
        - $ref: "#/components/parameters/SemanticPerPage"
        - $ref: "#/components/parameters/Threshold"
      responses:
        "200":
          description: Matches, the closest first.
          content:
            { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/ConceptMatch" } } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
  /api/concepts/{id}:
    get:
      operationId: getConcept
      tags: [concepts]
      summary: Get a concept with its recent metrics
      parameters:
        - $ref: "#/components/parameters/Id"
        - $ref: "#/components/parameters/MetricDays"
      responses:
        "200":
          description: The concept.
          content: { application/json: { schema: { $ref: "#/components/schemas/Concept" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
    patch:
      operationId: updateConcept
      tags: [concepts]
      summary: Edit a concept you have access to
      description: A new description or threshold has articles classified again.
      parameters:
        - $ref: "#/components/parameters/Id"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ConceptInput" } } }
      responses:
        "200":
          description: The concept as saved.
          content: { application/json: { schema: { $ref: "#/components/schemas/Concept" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
  /api/concepts/{id}/articles:
    get:
      operationId: getConceptArticles
      tags: [concepts]
      summary: List a concept's articles
      parameters:
        - $ref: "#/components/parameters/Id"
        - name: sort
          in: query
          description: "`score` ranks by popularity. Otherwise the closest in meaning come first."
          schema: { type: string }
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PerPage10"
      responses:
        "200": { $ref: "#/components/responses/Articles" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }

  /api/agent_sessions:
    get:
      operationId: getAgentSessions
      tags: [agent_sessions]
      summary: List your agent transcripts
      responses:
        "200":
          description: Your transcripts, without their messages.
          content:
            {
              application/json:
                { schema: { type: array, items: { $ref: "#/components/schemas/AgentSessionSummary" } } },
            }
        "401": { $ref: "#/components/responses/Unauthorized" }
    post:
      operationId: createAgentSession
      tags: [agent_sessions]
      summary: Upload an agent transcript
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AgentSessionInput" } } }
      responses:
        "201":
          description: The stored transcript.
          content: { application/json: { schema: { $ref: "#/components/schemas/AgentSessionSummary" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/Unprocessable" }
  /api/agent_sessions/{id}:
    get:
      operationId: getAgentSessionById
      tags: [agent_sessions]
      summary: Get an agent transcript with its messages
      parameters:
        - { name: id, in: path, required: true, description: Numeric id or slug., schema: { type: string } }
      responses:
        "200":
          description: The transcript.
          content: { application/json: { schema: { $ref: "#/components/schemas/AgentSession" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }

  /api/pages:
    get:
      operationId: getPages
      tags: [pages]
      summary: List the site's pages
      security: []
      responses:
        "200":
          description: Every page.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Page" } } } }
  /api/pages/{id}:
    get:
      operationId: getPage
      tags: [pages]
      summary: Get a page
      security: []
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200":
          description: The page.
          content: { application/json: { schema: { $ref: "#/components/schemas/Page" } } }
        "404": { $ref: "#/components/responses/NotFound" }

  /api/instance:
    get:
      operationId: getInstance
      tags: [instance]
      summary: Get the site's name, branding and version
      security: []
      responses:
        "200":
          description: Facts about the site.
          content: { application/json: { schema: { $ref: "#/components/schemas/Instance" } } }
  /api/subforems:
    get:
      operationId: getSubforems
      tags: [instance]
      summary: List the site's sub-communities
      security: []
      responses:
        "200":
          description: Every sub-community that is open to discovery.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Subforem" } } } }

components:
  securitySchemes:
    api-key:
      type: apiKey
      in: header
      name: api-key
      description: A personal key, made under Settings, Extensions on DEV.to.

  parameters:
    Id: { name: id, in: path, required: true, schema: { type: integer, minimum: 1 } }
    Username:
      name: username
      in: path
      required: true
      description: Handle of a user or organization.
      schema: { type: string }
    OrganizationKey: { name: organization_id_or_username, in: path, required: true, schema: { type: string } }
    Page: { name: page, in: query, schema: { type: integer, minimum: 1, default: 1 } }
    PerPage10: { name: per_page, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 10 } }
    PerPage30: { name: per_page, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 30 } }
    SemanticQuery:
      name: q
      in: query
      required: true
      description: "What to look for, in plain words."
      schema: { type: string }
    SemanticPerPage: { name: per_page, in: query, schema: { type: integer, minimum: 1, maximum: 50, default: 10 } }
    Threshold:
      name: threshold
      in: query
      description: Drop matches at a greater cosine distance.
      schema: { type: number, minimum: 0, maximum: 2 }
    MetricDays:
      name: days
      in: query
      description: How far back the daily metrics go.
      schema: { type: integer, minimum: 1, default: 7 }
    Start: { name: start, in: query, description: First day., schema: { type: string, format: date } }
    End: { name: end, in: query, description: Last day; today if left out., schema: { type: string, format: date } }
    ArticleScope:
      name: article_id
      in: query
      description: Count only this published article.
      schema: { type: integer }
    OrganizationScope:
      name: organization_id
      in: query
      description: Count this organization's articles instead of yours.
      schema: { type: integer }
    ReactionCategory:
      name: category
      in: query
      required: true
      schema: { type: string, enum: [like, unicorn, exploding_head, raised_hands, fire] }
    ReactableId:
      name: reactable_id
      in: query
      required: true
      description: Id of what you react to.
      schema: { type: integer }
    ReactableType:
      name: reactable_type
      in: query
      required: true
      schema: { type: string, enum: [Article, Comment, User] }

  responses:
    Article:
      description: The article with its text.
      content: { application/json: { schema: { $ref: "#/components/schemas/ArticleDetail" } } }
    Articles:
      description: One page of articles.
      content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/ArticleSummary" } } } }
    OwnArticles:
      description: One page of your articles, with their Markdown and page views.
      content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/OwnArticle" } } } }
    BadRequest:
      description: A parameter is missing or malformed.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    Unauthorized:
      description: The key is missing, wrong or not allowed to do this.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    NotFound:
      description: There is no such record.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    Unprocessable:
      description: A value was refused.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }

  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: { type: string }
        status: { type: integer }
    Message:
      type: object
      properties:
        message: { type: string }

    ArticleBase:
      description: What every form of an article has.
      type: object
      required:
        [
          type_of,
          id,
          title,
          description,
          slug,
          path,
          url,
          canonical_url,
          cover_image,
          comments_count,
          public_reactions_count,
          positive_reactions_count,
          published_at,
          published_timestamp,
          reading_time_minutes,
          user,
        ]
      properties:
        type_of: { type: string, enum: [article] }
        id: { type: integer }
        title: { type: string }
        description: { type: string, description: Teaser shown in feeds and link previews. }
        slug: { type: string }
        path: { type: string, description: The URL without its host. }
        url: { type: string, format: uri }
        canonical_url:
          { type: string, format: uri, description: Where the original lives; the same as `url` unless cross-posted. }
        cover_image: { type: string, format: uri, nullable: true }
        comments_count: { type: integer, minimum: 0 }
        public_reactions_count: { type: integer, minimum: 0 }
        positive_reactions_count: { type: integer, minimum: 0 }
        published_at: { type: string, format: date-time, nullable: true, description: Null for a draft. }
        published_timestamp:
          {
            type: string,
            format: date-time,
            nullable: true,
            description: "When it was cross-posted, or else published.",
          }
        reading_time_minutes: { type: integer, minimum: 0 }
        user: { $ref: "#/components/schemas/Author" }
        organization: { $ref: "#/components/schemas/Publisher" }
        flare_tag: { $ref: "#/components/schemas/FlareTag" }
    ArticleFeedFields:
      description: What public replies add. The lists of your own articles have none of it.
      type: object
      required: [readable_publish_date, social_image, created_at, edited_at, crossposted_at, last_comment_at]
      properties:
        readable_publish_date: { type: string, nullable: true, description: "Month and day, for display." }
        collection_id: { type: integer, nullable: true, description: The series it belongs to. }
        language: { type: string, nullable: true, description: Language code. }
        subforem_id: { type: integer, nullable: true }
        social_image: { type: string, format: uri }
        created_at: { type: string, format: date-time }
        edited_at: { type: string, format: date-time, nullable: true }
        crossposted_at: { type: string, format: date-time, nullable: true }
        last_comment_at: { type: string, format: date-time, nullable: true }
    ArticleSummary:
      description: An article in a public list.
      allOf:
        - $ref: "#/components/schemas/ArticleBase"
        - $ref: "#/components/schemas/ArticleFeedFields"
        - type: object
          required: [tag_list, tags]
          properties:
            tag_list: { type: array, items: { type: string } }
            tags: { type: string, description: "The same tags, joined by commas." }
    ArticleDetail:
      description: A single article. `tags` and `tag_list` have the opposite types to those in lists.
      allOf:
        - $ref: "#/components/schemas/ArticleBase"
        - $ref: "#/components/schemas/ArticleFeedFields"
        - type: object
          required: [tag_list, tags, body_html, body_markdown]
          properties:
            tag_list: { type: string, description: "The tags, joined by commas." }
            tags: { type: array, items: { type: string } }
            body_html: { type: string }
            body_markdown: { type: string }
    OwnArticle:
      description: An article as its author sees it.
      allOf:
        - $ref: "#/components/schemas/ArticleBase"
        - type: object
          required: [published, page_views_count, tag_list, body_markdown]
          properties:
            published: { type: boolean }
            page_views_count: { type: integer, minimum: 0 }
            tag_list: { type: array, items: { type: string } }
            body_markdown: { type: string }
    ArticleMatch:
      type: object
      required: [id, title]
      properties:
        id: { type: integer }
        title: { type: string }
        description: { type: string, nullable: true }
        cover_image: { type: string, format: uri, nullable: true }
        slug: { type: string }
        path: { type: string }
        url: { type: string, format: uri }
        comments_count: { type: integer, minimum: 0 }
        public_reactions_count: { type: integer, minimum: 0 }
        published_at: { type: string, format: date-time }
        distance: { type: number, description: Cosine distance from the query; lower is closer. }
        similarity: { type: number, description: Higher is closer. }
    ArticleInput:
      type: object
      required: [article]
      properties:
        article:
          type: object
          properties:
            title: { type: string }
            body_markdown: { type: string, description: The text. Front matter in it overrides the other fields. }
            published:
              { type: boolean, description: "True makes it public; false makes it a draft, also if it was public." }
            tags: { type: array, maxItems: 4, items: { type: string } }
            description: { type: string, description: Teaser shown in feeds and link previews. }
            series: { type: string, nullable: true, description: Name of the series to file it under. }
            main_image: { type: string, format: uri, nullable: true, description: Cover image. }
            canonical_url: { type: string, format: uri, nullable: true, description: Where it first appeared. }
            organization_id: { type: integer, nullable: true, description: Publish under this organization of yours. }
    Author:
      type: object
      properties:
        name: { type: string }
        username: { type: string }
        user_id: { type: integer }
        twitter_username: { type: string, nullable: true }
        github_username: { type: string, nullable: true }
        website_url: { type: string, format: uri, nullable: true }
        profile_image: { type: string, format: uri }
        profile_image_90: { type: string, format: uri }
    Publisher:
      description: The organization that an article appears under, if any.
      type: object
      required: [name, username]
      properties:
        name: { type: string }
        username: { type: string }
        slug: { type: string }
        profile_image: { type: string, format: uri }
        profile_image_90: { type: string, format: uri }
    FlareTag:
      description: The one tag that is highlighted beside the title, if any.
      type: object
      required: [name]
      properties:
        name: { type: string }
        bg_color_hex: { type: string, nullable: true }
        text_color_hex: { type: string, nullable: true }

    Comment:
      type: object
      required: [type_of, id_code, created_at, body_html, user, children]
      properties:
        type_of: { type: string, enum: [comment] }
        id_code: { type: string, description: Short alphanumeric id. }
        created_at: { type: string, format: date-time }
        body_html: { type: string }
        user: { $ref: "#/components/schemas/Author" }
        children: { type: array, description: Replies., items: { $ref: "#/components/schemas/Comment" } }

    User:
      type: object
      required: [type_of, id, username, name]
      properties:
        type_of: { type: string, enum: [user] }
        id: { type: integer }
        username: { type: string }
        name: { type: string }
        summary: { type: string, nullable: true, description: Bio. }
        twitter_username: { type: string, nullable: true }
        github_username: { type: string, nullable: true }
        website_url: { type: string, format: uri, nullable: true }
        location: { type: string, nullable: true }
        joined_at: { type: string, description: "A date written for display, not ISO 8601." }
        profile_image: { type: string, format: uri }
    Profile:
      allOf:
        - $ref: "#/components/schemas/User"
        - type: object
          properties:
            email: { type: string, format: email, nullable: true, description: Null unless the user shows it. }
            badge_ids: { type: array, items: { type: integer } }
    OwnProfile:
      allOf:
        - $ref: "#/components/schemas/Profile"
        - type: object
          properties:
            followers_count: { type: integer, minimum: 0 }
    ProfileImage:
      type: object
      required: [image_of, profile_image, profile_image_90]
      properties:
        type_of: { type: string, enum: [profile_image] }
        image_of: { type: string, enum: [user, organization] }
        profile_image: { type: string, format: uri, description: 640 pixels square. }
        profile_image_90: { type: string, format: uri, description: 90 pixels square. }

    Organization:
      type: object
      required: [id, username, name]
      properties:
        type_of: { type: string, enum: [organization] }
        id: { type: integer }
        username: { type: string }
        name: { type: string }
        summary: { type: string, nullable: true }
        tag_line: { type: string, nullable: true }
        story: { type: string, nullable: true }
        tech_stack: { type: string, nullable: true }
        location: { type: string, nullable: true }
        url: { type: string, format: uri, nullable: true, description: Its own website. }
        twitter_username: { type: string, nullable: true }
        github_username: { type: string, nullable: true }
        joined_at: { type: string, format: date-time }
        profile_image: { type: string, format: uri }
    OrganizationSummary:
      type: object
      required: [id, name, slug]
      properties:
        id: { type: integer }
        name: { type: string }
        slug: { type: string, description: The same as its username. }
        summary: { type: string, nullable: true }
        tag_line: { type: string, nullable: true }
        url: { type: string, format: uri, nullable: true, description: Its own website. }
    OrganizationInput:
      type: object
      properties:
        name: { type: string }
        username: { type: string }
        summary: { type: string }
        tag_line: { type: string, nullable: true }
        story: { type: string, nullable: true }
        tech_stack: { type: string }
        location: { type: string }
        url: { type: string, format: uri, description: Its own website. }
        twitter_username: { type: string }
        github_username: { type: string }

    Tag:
      type: object
      required: [id, name]
      properties:
        id: { type: integer }
        name: { type: string }
        bg_color_hex: { type: string, nullable: true }
        text_color_hex: { type: string, nullable: true }
    FollowedTag:
      type: object
      required: [id, name, points]
      properties:
        id: { type: integer }
        name: { type: string }
        points: { type: number, description: Weight of the tag in your feed. }
    Follower:
      type: object
      required: [id, user_id, name]
      properties:
        type_of: { type: string, enum: [user_follower] }
        id: { type: integer, description: "Id of the follow, not of the user." }
        user_id: { type: integer }
        name: { type: string }
        username: { type: string }
        path: { type: string, description: Profile URL without its host. }
        profile_image: { type: string, format: uri }
        created_at: { type: string, format: date-time, description: When they followed you. }
    FollowOutcome:
      type: object
      required: [outcome]
      properties:
        outcome: { type: string, description: A sentence saying how many were followed. }
    Reaction:
      type: object
      required: [result, category, id, reactable_id, reactable_type]
      properties:
        result: { type: string, enum: [create, destroy, none] }
        category: { type: string, enum: [like, unicorn, exploding_head, raised_hands, fire] }
        id: { type: integer }
        reactable_id: { type: integer }
        reactable_type: { type: string, enum: [Article, Comment, User] }
    ReadingListEntry:
      type: object
      required: [type_of, id, status, created_at, article]
      properties:
        type_of: { type: string, enum: [readinglist] }
        id: { type: integer, description: "Id of the entry, not of the article." }
        status: { type: string, enum: [valid, confirmed, invalid, archived] }
        created_at: { type: string, format: date-time }
        article:
          allOf:
            - $ref: "#/components/schemas/ArticleBase"
            - $ref: "#/components/schemas/ArticleFeedFields"
            - type: object
              properties:
                tags: { type: string, description: "The tags, joined by commas." }

    Stats:
      type: object
      required: [page_views, reactions, comments, follows]
      properties:
        page_views:
          type: object
          required: [total]
          properties:
            total: { type: integer, minimum: 0 }
            average_read_time_in_seconds: { type: integer, minimum: 0 }
            total_read_time_in_seconds: { type: integer, minimum: 0 }
        reactions:
          type: object
          required: [total]
          properties:
            total: { type: integer, minimum: 0 }
            like: { type: integer, minimum: 0 }
            unicorn: { type: integer, minimum: 0 }
            exploding_head: { type: integer, minimum: 0 }
            raised_hands: { type: integer, minimum: 0 }
            fire: { type: integer, minimum: 0 }
            readinglist: { type: integer, minimum: 0, description: Saves. }
            unique_reactors: { type: integer, minimum: 0 }
        comments: { $ref: "#/components/schemas/Total" }
        follows: { $ref: "#/components/schemas/Total" }
    Total:
      type: object
      required: [total]
      properties:
        total: { type: integer, minimum: 0 }
    StatsByDay:
      type: object
      description: Keyed by date, as YYYY-MM-DD.
      additionalProperties: { $ref: "#/components/schemas/Stats" }
    Referrers:
      type: object
      required: [domains]
      properties:
        domains:
          type: array
          items:
            type: object
            required: [domain, count]
            properties:
              domain: { type: string, nullable: true }
              count: { type: integer, minimum: 0, description: Page views. }
    Contributor:
      type: object
      required: [user_id, username, score]
      properties:
        user_id: { type: integer }
        username: { type: string }
        name: { type: string }
        profile_image: { type: string, format: uri }
        reactions_count: { type: integer, minimum: 0 }
        comments_count: { type: integer, minimum: 0 }
        score: { type: integer, minimum: 0, description: "One point a reaction, six a comment." }
    FollowerEngagement:
      type: object
      required: [total_followers, engaged_followers, ratio]
      properties:
        total_followers: { type: integer, minimum: 0 }
        engaged_followers: { type: integer, minimum: 0 }
        ratio: { type: number, minimum: 0, maximum: 100, description: A percentage. }
    Dashboard:
      type: object
      required: [totals, historical, referrers, top_contributors, follower_engagement]
      properties:
        totals: { $ref: "#/components/schemas/Stats" }
        historical: { $ref: "#/components/schemas/StatsByDay" }
        referrers: { $ref: "#/components/schemas/Referrers" }
        top_contributors: { type: array, items: { $ref: "#/components/schemas/Contributor" } }
        follower_engagement: { $ref: "#/components/schemas/FollowerEngagement" }
        start_date_floor: { type: string, format: date, description: The earliest day that can have data. }
    Activity:
      type: object
      required: [articles, comments, reactions, total]
      properties:
        articles: { type: integer, minimum: 0 }
        comments: { type: integer, minimum: 0 }
        reactions: { type: integer, minimum: 0 }
        total: { type: integer, minimum: 0 }
    Heatmap:
      type: object
      required: [start_date, end_date, days, totals, max]
      properties:
        start_date: { type: string, format: date }
        end_date: { type: string, format: date }
        days:
          type: array
          items:
            allOf:
              - { type: object, required: [date], properties: { date: { type: string, format: date } } }
              - $ref: "#/components/schemas/Activity"
        totals: { $ref: "#/components/schemas/Activity" }
        max: { type: integer, minimum: 0, description: The total of the busiest day. }

    PodcastEpisode:
      type: object
      required: [type_of, id, class_name, path, title, image_url, podcast]
      properties:
        type_of: { type: string, enum: [podcast_episodes] }
        id: { type: integer }
        class_name: { type: string, enum: [PodcastEpisode] }
        path: { type: string }
        title: { type: string }
        image_url: { type: string, format: uri }
        podcast:
          type: object
          properties:
            title: { type: string }
            slug: { type: string }
            image_url: { type: string, format: uri }
    Video:
      type: object
      required: [id, title, path]
      properties:
        type_of: { type: string, enum: [video_article] }
        id: { type: integer, description: Article id. }
        title: { type: string }
        path: { type: string }
        cloudinary_video_url: { type: string, format: uri, description: Thumbnail. }
        video_source_url: { type: string, format: uri }
        video_duration_in_minutes: { type: string, description: "Minutes and seconds, as mm:ss." }
        user_id: { type: integer }
        user: { type: object, properties: { name: { type: string } } }
    Trend:
      type: object
      required:
        [
          type_of,
          id,
          name,
          slug,
          key_questions,
          score,
          articles_count,
          first_observed_at,
          last_observed_at,
          created_at,
          updated_at,
        ]
      properties:
        type_of: { type: string, enum: [trend] }
        id: { type: integer }
        name: { type: string }
        slug: { type: string }
        description: { type: string, nullable: true }
        key_questions: { type: array, items: { type: string } }
        score: { type: number, description: Grows with the number of articles and the attention they get. }
        articles_count: { type: integer, minimum: 0 }
        cover_image: { type: string, format: uri, nullable: true }
        first_observed_at: { type: string, format: date-time }
        last_observed_at: { type: string, format: date-time }
        created_at: { type: string, format: date-time }
        updated_at: { type: string, format: date-time }

    ConceptBase:
      type: object
      required: [id, name, slug, created_at, updated_at]
      properties:
        id: { type: integer }
        name: { type: string }
        slug: { type: string }
        description: { type: string, nullable: true }
        parent_id: { type: integer, nullable: true }
        score: { type: number }
        similarity_threshold:
          { type: number, nullable: true, description: How close in meaning an article must be to belong. }
        created_at: { type: string, format: date-time }
        updated_at: { type: string, format: date-time }
    Concept:
      allOf:
        - $ref: "#/components/schemas/ConceptBase"
        - type: object
          properties:
            daily_metrics:
              type: array
              items:
                type: object
                required: [date, articles_count, comments_count, page_views, reactions_count, popularity_score]
                properties:
                  date: { type: string, format: date }
                  articles_count: { type: integer, minimum: 0 }
                  comments_count: { type: integer, minimum: 0 }
                  page_views: { type: integer, minimum: 0 }
                  reactions_count: { type: integer, minimum: 0 }
                  popularity_score: { type: number }
            top_articles:
              type: array
              description: Absent from lists.
              items:
                type: object
                properties:
                  id: { type: integer }
                  title: { type: string }
                  slug: { type: string }
                  score: { type: number }
                  published_at: { type: string, format: date-time }
    ConceptMatch:
      allOf:
        - $ref: "#/components/schemas/ConceptBase"
        - type: object
          properties:
            distance: { type: number, description: Cosine distance from the query; lower is closer. }
            similarity: { type: number, description: Higher is closer. }
    ConceptInput:
      type: object
      required: [concept]
      properties:
        concept:
          type: object
          properties:
            description: { type: string }
            score: { type: number }
            similarity_threshold:
              { type: number, minimum: 0, maximum: 1, description: How close in meaning an article must be to belong. }

    AgentTool: { type: string, enum: [claude_code, codex, gemini_cli, github_copilot, opencode, pi] }
    AgentSessionSummary:
      type: object
      required: [id, slug, title, tool_name, total_messages, published, url, created_at]
      properties:
        id: { type: integer }
        slug: { type: string }
        title: { type: string }
        tool_name: { $ref: "#/components/schemas/AgentTool" }
        total_messages: { type: integer, minimum: 0 }
        published: { type: boolean }
        url: { type: string, format: uri }
        created_at: { type: string, format: date-time }
        updated_at: { type: string, format: date-time }
    AgentSession:
      allOf:
        - $ref: "#/components/schemas/AgentSessionSummary"
        - type: object
          required: [curated_count, messages, slices]
          properties:
            curated_count: { type: integer, minimum: 0, description: How many of the messages are on show. }
            metadata: { type: object, nullable: true, description: Varies with the tool. }
            messages: { type: array, items: { type: object } }
            slices: { type: array, description: Runs of messages that were given a name., items: { type: object } }
    AgentSessionInput:
      type: object
      required: [curated_data]
      properties:
        curated_data: { type: string, description: "An object with `messages` and `metadata`, encoded as JSON text." }
        title: { type: string, description: Made up for you if left out. }
        tool_name: { $ref: "#/components/schemas/AgentTool" }
        s3_key: { type: string, description: "Storage key of the raw transcript, if you uploaded one." }

    Page:
      type: object
      required: [title, slug, description, template]
      properties:
        id: { type: integer }
        title: { type: string }
        slug: { type: string }
        description: { type: string }
        template: { type: string, enum: [contained, full_within_layout, nav_bar_included, json, css, txt] }
        body_markdown: { type: string, nullable: true }
        body_json: { type: string, nullable: true, description: The content when the template is `json`. }
        is_top_level_path: { type: boolean, description: Whether the URL drops the `/page` prefix. }
        social_image:
          { type: object, nullable: true, properties: { url: { type: string, format: uri, nullable: true } } }
    Instance:
      type: object
      required: [name, domain, version]
      properties:
        name: { type: string }
        domain: { type: string }
        tagline: { type: string, nullable: true }
        description: { type: string, nullable: true }
        logo_image_url: { type: string, format: uri, nullable: true }
        cover_image_url: { type: string, format: uri, nullable: true }
        context: { type: string, nullable: true, description: How the site is hosted. }
        display_in_directory: { type: boolean }
        version: { type: string, description: Forem release. }
        visibility: { type: string, enum: [public, private, pending] }
    Subforem:
      type: object
      required: [id, domain, root, name, description, logo_image_url, cover_image_url]
      properties:
        id: { type: integer }
        domain: { type: string }
        root: { type: boolean, description: Whether this is the main community. }
        name: { type: string }
        description: { type: string }
        logo_image_url: { type: string, format: uri }
        cover_image_url: { type: string, format: uri }
