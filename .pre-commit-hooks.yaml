- id: chesterton
  name: Chesterton
  description: Refuses a commit that breaks a recorded decision.
  entry: chesterton check --staged
  language: python
  # A deleted file is passed to no hook, and deleting one can break a decision.
  always_run: true
  pass_filenames: false
  # Warnings do not fail the hook, and would otherwise not be shown.
  verbose: true
