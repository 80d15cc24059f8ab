// The shapes of the API's answers. Only the type checker reads this file.

/** @typedef {'safe' | 'risky' | 'breaking'} Impact */

/**
 * @typedef {object} Consumer
 * @property {string} name
 * @property {Impact} impact
 * @property {string | null} via
 * @property {string | null} location
 * @property {string} reason
 */

/**
 * @typedef {object} Details
 * @property {string} [waiver]
 * @property {number} [confidence]
 * @property {string[]} [rename_candidates]
 * @property {boolean} [may_be_lost_access]
 */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} monitor
 * @property {string} qualified_name
 * @property {string} schema
 * @property {string | null} table
 * @property {string} description
 * @property {string} detected_at
 * @property {Details} details
 * @property {{readers: Impact, writers: Impact}} impact
 * @property {{readers: string, writers: string}} reasons
 * @property {Consumer[] | null} consumers
 * @property {string | null} consumers_error
 */

/** @typedef {{name: string, text: string}} Side */

/** @typedef {{section: string, before: Side | null, after: Side | null, marked: boolean}} Row */

/**
 * @typedef {object} Page
 * @property {Entry[]} data
 * @property {{total: number, next_cursor?: string}} pagination
 * @property {string[]} [unavailable_monitors]
 */

/** @typedef {Record<Impact, number> & {date: string}} Day */

/**
 * @typedef {object} Counts
 * @property {number} total_assets
 * @property {number} assets_with_changes
 * @property {number} changes_last_24h
 * @property {number} changes_last_7d
 * @property {Record<string, number>} by_change_type
 * @property {Partial<Record<Impact, number>>} by_impact
 * @property {Day[]} by_day
 */

/**
 * @typedef {object} Health
 * @property {boolean} healthy
 * @property {string | null} last_success
 * @property {string | null} last_error
 * @property {number} consecutive_failures
 */

/** @typedef {{code: string, schema: string | null, table: string | null, message: string}} Warning */

/**
 * @typedef {object} Monitor
 * @property {string} name
 * @property {Health} scans
 * @property {{healthy: boolean, error: string | null}} history
 * @property {Record<string, Health & {set_aside: number}>} notifications
 * @property {Warning[]} warnings
 */

export {};
