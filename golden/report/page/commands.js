// A Copy button for each command.

for (const code of all('.command code')) {
  const button = Object.assign(document.createElement('button'),
                               {type: 'button', className: 'copy', textContent: 'Copy', ariaLive: 'polite'});
  // Not navigator.clipboard, which a page that is served without HTTPS lacks.
  button.onclick = () => {
    getSelection().selectAllChildren(code);
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    setTimeout(() => { button.textContent = 'Copy'; }, 2000);
  };
  code.after(button);
}
