$schema: https://json-schema.org/draft/2020-12/schema
description: The workflow's config. docs/configuration.md describes each key.
type: object
additionalProperties: false
required: [output, expected, seed, run, illustrations, rho, osm, graphs]
properties:
  output: { type: string, pattern: "^([A-Za-z0-9][A-Za-z0-9_.-]*)?$", not: { enum: [fits, graphs, logs, maps, replicates, tables, weights] } }
  expected: { type: string, pattern: "^[^{}]+$" }
  seed: { type: integer }
  run: { type: array, items: { type: string }, minItems: 1, uniqueItems: true }
  illustrations:
    type: array
    items: { $ref: "#/$defs/illustration" }
    uniqueItems: true
  rho:
    type: object
    propertyNames: { enum: [grid, hypercube, complete, star, path, ring] }
    additionalProperties: { type: integer, minimum: 64 }
  rate:
    type: object
    additionalProperties: false
    properties:
      edges: { type: array, items: { type: integer, minimum: 64 }, minItems: 1, uniqueItems: true }
      replicates: { $ref: "#/$defs/count" }
  large_bound:
    type: object
    additionalProperties: false
    properties:
      shape: { type: array, items: { type: integer, minimum: 3 }, minItems: 2 }
      delta: { type: number, exclusiveMinimum: 0, exclusiveMaximum: 0.5 }
      replicates: { $ref: "#/$defs/count" }
  osm:
    type: object
    additionalProperties: false
    properties:
      overpass_url: { $ref: "#/$defs/url" }
      nominatim_url: { $ref: "#/$defs/url" }
      memory: { $ref: "#/$defs/count" }
      deadline: { $ref: "#/$defs/positive" }
      cache: { type: string, pattern: "^[^{}]+$" }
  graphs:
    type: object
    propertyNames: { type: string, pattern: "^[a-z][a-z0-9_]*$" }
    additionalProperties: { $ref: "#/$defs/graph" }
patternProperties:
  _source$: { type: string }

# `figure`, `illustration` and `example_estimator` are added from the declarations.
$defs:
  url: { type: string, pattern: "^https?://." }
  positive: { type: number, exclusiveMinimum: 0 }
  count: { type: integer, minimum: 1 }
  tuning_name: { enum: [formula, oracle, sure] }
  batch: &batch { type: integer, minimum: 1, default: 100 }
  two_columns: &two_columns { type: array, items: { type: string }, minItems: 2, maxItems: 2 }
  table_file:
    properties: &table_file
      path: { type: string, pattern: "^[^{}]+$" }
      header: { type: boolean }
      separator: { type: string }
      decimal: { enum: [".", ","] }
      encoding: { type: string }

  graph:
    type: object
    additionalProperties: false
    required: [family, figures]
    properties:
      family: { enum: [caveman, path, grid, ring, complete, star, hypercube, minnesota, streets, file] }
      options: { type: object, default: {} }
      figures:
        type: array
        items: { $ref: "#/$defs/figure" }
        uniqueItems: true
      monte_carlo_draws: { type: integer, minimum: 100 }
      spread:
        type: object
        additionalProperties: false
        required: [sources, steps]
        properties:
          sources: { $ref: "#/$defs/count" }
          steps: { type: integer, minimum: 0 }
          probability: { type: number, minimum: 0, maximum: 1, default: 0.75 }
          step: { enum: [synchronous, sweep], default: synchronous }
      sparsity:
        type: object
        additionalProperties: false
        required: [sigma, replicates]
        properties:
          sigma: { $ref: "#/$defs/positive" }
          amplitude: { type: number, exclusiveMinimum: 0, default: 8 }
          stride: { type: integer, minimum: 1, default: 1 }
          replicates: { $ref: "#/$defs/count" }
          batch: *batch
      noise:
        type: object
        additionalProperties: false
        required: [sigmas, replicates]
        properties:
          sigmas: { type: array, items: { $ref: "#/$defs/positive" }, minItems: 1, uniqueItems: true }
          tunings:
            type: array
            items: { $ref: "#/$defs/tuning_name" }
            minItems: 1
            uniqueItems: true
            default: [formula, oracle, sure]
          replicates: { $ref: "#/$defs/count" }
          batch: *batch
      tuning: &path_of_scales
        type: object
        additionalProperties: false
        required: [sigma, first, last, points, replicates]
        properties:
          sigma: { $ref: "#/$defs/positive" }
          first: { $ref: "#/$defs/positive" }
          last: { $ref: "#/$defs/positive" }
          points: { type: integer, minimum: 2 }
          replicates: { $ref: "#/$defs/count" }
          batch: *batch
      debiasing: *path_of_scales
      regression:
        type: object
        additionalProperties: false
        required: [sigma, fractions, replicates]
        properties:
          sigma: { $ref: "#/$defs/positive" }
          fractions: { type: array, items: { type: number, exclusiveMinimum: 0, maximum: 1 }, minItems: 1, uniqueItems: true }
          replicates: { $ref: "#/$defs/count" }
          batch: *batch
      signal:
        type: object
        additionalProperties: false
        required: [path]
        properties:
          <<: *table_file
          node: { type: string }
          value: { type: string, not: { const: "*" } }
          weight: { type: string }
          family: { enum: [auto, gaussian, robust, poisson, binomial] }
          exposure: { type: string }
          layer: { type: string }
          coordinates: *two_columns
      infection:
        type: object
        additionalProperties: false
        required: [sigma]
        properties:
          sigma: { $ref: "#/$defs/positive" }
      boundary_map:
        type: object
        additionalProperties: false
        required: [sigma]
        properties:
          sigma: { $ref: "#/$defs/positive" }
          fdr: { type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, default: 0.1 }
      example:
        type: object
        additionalProperties: false
        required: [sigma, tuning, estimators]
        dependentRequired: { free_edges: [amplitude], amplitude: [free_edges] }
        properties:
          sigma: { $ref: "#/$defs/positive" }
          tuning: { $ref: "#/$defs/tuning_name" }
          estimators:
            type: array
            items: { $ref: "#/$defs/example_estimator" }
            minItems: 1
            uniqueItems: true
          free_edges: { type: integer, minimum: 0 }
          amplitude: { $ref: "#/$defs/positive" }
      bound:
        type: object
        additionalProperties: false
        required: [signals, replicates]
        properties:
          delta: { type: number, exclusiveMinimum: 0, exclusiveMaximum: 0.5, default: 0.05 }
          signals: { type: integer, minimum: 2 }
          replicates: { $ref: "#/$defs/count" }
          draws: &draws { type: integer, minimum: 100, default: 20000 }
      event:
        type: object
        additionalProperties: false
        properties:
          draws: *draws
      audit:
        type: object
        additionalProperties: false
        required: [replicates]
        properties:
          replicates: { $ref: "#/$defs/count" }
          stride: { type: integer, minimum: 1, default: 1 }
      convergence:
        type: object
        additionalProperties: false
        required: [sigma]
        properties:
          sigma: { $ref: "#/$defs/positive" }
          iterations: { type: integer, minimum: 2, default: 10000 }

  # The options of each family.
  caveman:
    additionalProperties: false
    required: [cliques, size, rewiring, seed]
    properties:
      cliques: { $ref: "#/$defs/count" }
      size: { type: integer, minimum: 3 }
      rewiring: { type: number, minimum: 0, maximum: 1 }
      seed: { type: integer }
  path: &sized
    additionalProperties: false
    required: [nodes]
    properties:
      nodes: { type: integer, minimum: 3 }
  ring: *sized
  complete: *sized
  star: *sized
  grid:
    additionalProperties: false
    required: [shape]
    properties:
      shape: { type: array, items: { type: integer, minimum: 2 }, minItems: 2 }
  hypercube:
    additionalProperties: false
    required: [dimension]
    properties:
      dimension: { type: integer, minimum: 2, maximum: 20 }
  minnesota:
    additionalProperties: false
  streets:
    additionalProperties: false
    required: [place]
    properties:
      place: { type: string, minLength: 1 }
      date: { type: [string, "null"], format: date, default: null }
      min_nodes: { type: integer, minimum: 1, default: 100 }
  file:
    additionalProperties: false
    required: [path]
    properties:
      <<: *table_file
      format: { enum: [edges, matrix, graphml, gml, pajek, mtx, gal, gwt] }
      label: { type: string }
      graph_id: { type: string }
      layer: { type: string }
      neighbours: { $ref: "#/$defs/count" }
      tolerance: { $ref: "#/$defs/positive" }
      ends: *two_columns
      parallel_edges: { enum: [merge, keep] }
