/**
 * Makes consumers of statements, folders, views and dbt nodes, and finds the tables that they name.
 * Not API.
 */
@NullMarked
package io.schemadrift.sql.project;

import org.jspecify.annotations.NullMarked;
