// Paths and git addresses as text. Nothing here looks at the disk.

const WINDOWS_PATH = /^(?:[a-z]:(?:[\\/]|$)|[\\/]{2}[^\\/])/i

export const isWindowsPath = (path: string): boolean => WINDOWS_PATH.test(path)

/** On any system. */
export const isFullPath = (path: string): boolean => /^[\\/]/.test(path) || isWindowsPath(path)

export const withSlashes = (path: string): string => path.replaceAll('\\', '/')

export const withHome = (path: string, home: string): string => path.replace(/^~(?=$|[\\/])/, () => home)

/** A root keeps its own. */
export const withoutLastSlash = (path: string): string => path.replace(/(?<=.)\/$/, '')

/** Takes a normalised path. Equal for the names by which Windows and WSL know one folder; `distro` is the one that this runs in. */
export function windowsNameOf(path: string, distro?: string): string {
  const name = path
    .replace(/^(?:\/\/wsl(?:\$|\.localhost)\/[^/]+)?\/mnt\/([a-z])(?=\/|$)/, '$1:')
    .replace(/^\/\/wsl\$\//, '//wsl.localhost/')
  if (isWindowsPath(name)) return name.toLowerCase()
  return distro && name.startsWith('/') ? `//wsl.localhost/${distro}${name}`.toLowerCase() : name
}

/** Equal for the ssh and https addresses of one repository, and without any credential. */
export const repositoryNameOf = (remote: string): string =>
  withSlashes(remote)
    .toLowerCase()
    .replace(/^(?:[a-z+]+:\/\/)?(?:[^/]*@)?([^/:]*)(?::\d+(?=\/))?:?\/?/, '$1/')
    .replace(/(?:\/?\.git)?\/*$/, '')
