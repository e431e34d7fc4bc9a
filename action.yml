name: gatespike
description: Measure what your dataset checks catch, merge the shards of a sweep, or check a run before a promotion.
branding: { icon: target, color: purple }

inputs:
  command:
    description: run, merge or check.
    default: run
  config:
    description: The configuration, for run and check. The default is gatespike.yaml.
  out:
    description: The output folder. For check, the stored run.
    default: gatespike-out
  shard:
    description: For run, the part to do, as K/N.
  shards:
    description: For merge, a folder that holds one folder for each shard.
  seed:
    description: For run, a seed in the place of the configured one.
  cache:
    description: For run, a folder of answers to reuse.
  baseline:
    description: For run and merge, a stored run to compare with.
  changed:
    description: For run, a stored run. Only the gates that differ from it are measured.
  sign-key:
    description: For run and merge, the text of an Ed25519 private key. Pass a secret.
  public-key:
    description: For check, the path of the public key that must have signed the run.
  max-age:
    description: For check, how old the run may be, such as 24h.
  working-directory:
    description: Where to run.
    default: .

outputs:
  exit-code:
    description: 0 pass, 1 blocked, 2 wrong call or setup, 3 withheld, 4 custody invalid.
    value: ${{ steps.gatespike.outputs.exit-code }}

runs:
  using: composite
  steps:
    # Inputs go through the environment, so that none is ever read as shell.
    - id: gatespike
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GATESPIKE_INPUTS: ${{ toJSON(inputs) }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
